import { commonJsBuild, libraryBuild } from "../../tsdown.base.ts"

const entry = [
  "src/index.ts",
  "src/integration/index.ts",
  "src/model/index.ts",
  "src/shared/index.ts",
]

export default [
  // The output is readable as it is, and maps would triple the size of the package.
  libraryBuild(entry, { sourcemap: false }),
  commonJsBuild(entry),
]
