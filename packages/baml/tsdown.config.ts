import { commonJsBuild, libraryBuild } from "../../tsdown.base.ts"

export default [libraryBuild(["src/index.ts", "src/register.ts"]), commonJsBuild()]
