import { libraryBuild } from "../../tsdown.base.ts"

export default libraryBuild([
  "src/index.ts",
  "src/integration/index.ts",
  "src/model/index.ts",
  "src/shared/index.ts",
])
