import { commonJsBuild, libraryBuild } from "../../tsdown.base.ts"

export default [
  libraryBuild(["src/index.ts", "src/bin.ts", "src/baml.ts", "src/transform/*.ts"], {
    plugins: [
      {
        // The declaration bundler drops the `type` of `export type *`, and so promises absent values.
        name: "keep-type-only-exports",
        generateBundle(_options, { "index.d.ts": types }) {
          if (types?.type !== "chunk") return
          types.code = types.code.replace(
            /^export (?=\* from "@bitfab\/(api|core)")/gm,
            "export type ",
          )
        },
      },
    ],
  }),
  commonJsBuild(),
]
