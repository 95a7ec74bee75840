import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { type Base, inBase } from "../base"
import { isOwnCode } from "../own-code"

export interface InstalledPackage {
  /** Its path from `node_modules`. */
  name: string
  /** Its place in the working tree's `node_modules`, and where that really leads. */
  path: string
  realPath: string
}

/** Caches are left out, since the base would write to them. */
function namesIn(modules: string): string[] {
  return readdirSync(modules).flatMap((name) => {
    if (name.startsWith("@") || name === ".bin") {
      return readdirSync(join(modules, name)).map((inner) => `${name}/${inner}`)
    }
    return name.startsWith(".") && name !== ".pnpm" ? [] : [name]
  })
}

/** What is in a folder's `node_modules`. */
export function installedIn(folder: string): InstalledPackage[] {
  const modules = join(folder, "node_modules")
  return (existsSync(modules) ? namesIn(modules) : []).flatMap((name) => {
    const path = join(modules, name)
    return existsSync(path) ? [{ name, path, realPath: realpathSync(path) }] : []
  })
}

/** Lends the base these packages. A link to a workspace package leads to the base's own copy. */
export function linkPackages(base: Base, packages: InstalledPackage[]): void {
  for (const { path, realPath } of packages) {
    const link = inBase(base, path)
    const target = isOwnCode(base, realPath) ? inBase(base, realPath) : realPath
    // The base may have committed the package, or may not have the workspace package yet.
    if (existsSync(link) || !existsSync(target)) continue
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(target, link, "junction")
  }
}
