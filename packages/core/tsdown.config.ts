import { libraryBuild } from "../../tsdown.base.ts"

export default libraryBuild(
  ["src/index.ts", "src/integration/index.ts", "src/model/index.ts", "src/shared/index.ts"],
  // The output is readable as it is, and maps would triple the size of the package.
  { sourcemap: false },
)
