// Fills the root package's dist folder, so that `npm i <git URL>` gives the whole product as `bitfab`.
import { execSync } from "node:child_process"
import { assembleRootPackage } from "./assemble-root-package"

// pnpm runs `prepare` on every install in the workspace, the one started here included.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  execSync("node apps/builder/src/build-product.js", { stdio: "inherit" })
  assembleRootPackage(".", "dist")
}
