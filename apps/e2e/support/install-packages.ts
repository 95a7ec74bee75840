import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { startProgram } from "./processes"
import { type TemporaryFolder, temporaryFolder } from "./temporary-folder"

/** A new project that has these packages from the npm registry, each given as `name@version`. */
export async function installPackages(specifiers: string[]): Promise<TemporaryFolder> {
  const project = temporaryFolder()
  writeFileSync(join(project.path, "package.json"), JSON.stringify({ type: "module" }))
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"]
  const install = startProgram("npm", ["install", ...flags, ...specifiers], { cwd: project.path })
  const { code, stderr } = await install.finished
  if (code === 0) return project
  project.remove()
  throw new Error(stderr)
}
