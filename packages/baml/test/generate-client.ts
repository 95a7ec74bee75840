import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { startProgram, type TemporaryFolder, temporaryFolder } from "@bitfab/test-support"

const packageFolder = fileURLToPath(new URL("..", import.meta.url))

/** A project whose `baml_client` was made by BAML's own generator. `edit` changes its source first. */
export async function generateClient(edit = (source: string) => source): Promise<TemporaryFolder> {
  const project = temporaryFolder()
  cpSync(join(packageFolder, "test/baml_src"), join(project.path, "baml_src"), { recursive: true })
  const file = join(project.path, "baml_src/forecast.baml")
  writeFileSync(file, edit(readFileSync(file, "utf8")))
  const installed = {
    "@boundaryml/baml": join(packageFolder, "node_modules/@boundaryml/baml"),
    "@bitfab/baml": packageFolder,
  }
  for (const [name, target] of Object.entries(installed)) {
    const link = join(project.path, "node_modules", name)
    mkdirSync(join(link, ".."), { recursive: true })
    symlinkSync(target, link, "junction")
  }
  const cli = join(installed["@boundaryml/baml"], "cli.js")
  const generator = startProgram(process.execPath, [cli, "generate"], { cwd: project.path })
  const { code, stdout, stderr } = await generator.finished
  if (code !== 0) throw new Error(stdout + stderr)
  return project
}
