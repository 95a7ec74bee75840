import { commonJsBuild, libraryBuild } from "../../tsdown.base.ts"

export default [
  libraryBuild(["src/index.ts", "src/contract/index.ts", "src/internal.ts"]),
  commonJsBuild(["src/index.ts", "src/internal.ts"]),
]
