import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join, relative, sep } from "node:path"

interface Manifest {
  name: string
  private?: boolean
  exports: Record<string, { default?: string }>
}

const WORKSPACE_IMPORT =
  /(\bfrom |^import |\bimport\(|\bresolve\(|\brequire\()["`](@bitfab\/[^"`]+)["`]/gm

/** Copies each built package under `dist`, and returns where each import specifier now leads. */
function copyPackages(workspace: string, dist: string): Map<string, string> {
  const targets = new Map<string, string>()
  for (const parent of ["packages", "apps"]) {
    for (const folder of readdirSync(join(workspace, parent))) {
      const source = join(workspace, parent, folder)
      const manifest: Manifest = JSON.parse(readFileSync(join(source, "package.json"), "utf8"))
      if (manifest.private) continue
      cpSync(join(source, "dist"), join(dist, folder), { recursive: true })
      for (const [subpath, { default: file }] of Object.entries(manifest.exports)) {
        if (file)
          targets.set(manifest.name + subpath.slice(1), join(dist, folder, relative("dist", file)))
      }
    }
  }
  return targets
}

function relink(file: string, targets: Map<string, string>): void {
  const linked = readFileSync(file, "utf8").replace(
    WORKSPACE_IMPORT,
    (statement, lead, specifier) => {
      const target = targets
        .get(specifier)
        ?.replace(/\.js$/, file.endsWith(".cjs") ? ".cjs" : ".js")
      return target
        ? `${lead}"./${relative(dirname(file), target).replaceAll(sep, "/")}"`
        : statement
    },
  )
  // What remains is advice in messages and comments, which must name the package that is installed.
  writeFileSync(file, linked.replaceAll("@bitfab/sdk", "bitfab"))
}

/** Gathers the workspace's built packages into one folder, where they import each other by path. */
export function assembleRootPackage(workspace: string, dist: string): void {
  rmSync(dist, { recursive: true, force: true })
  const targets = copyPackages(workspace, dist)
  for (const file of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
    const isWebApp = file.startsWith(join("server", "web", sep))
    if (/\.(c?js|d\.ts)$/.test(file) && !isWebApp) relink(join(dist, file), targets)
  }
}
