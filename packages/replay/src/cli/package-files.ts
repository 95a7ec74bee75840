import { existsSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { getOrCreate } from "../get-or-create"

export const IN_A_PACKAGE = /[\\/]node_modules[\\/]/

const BITFAB_PACKAGE = /^(?:bitfab$|@bitfab\/)/
const bitfabFolders = new Map<string, boolean>()

/** A `package.json`. One that is missing or damaged, as a test's fixture may be, says nothing. */
export function readManifest(folder: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) }
  } catch {
    return {}
  }
}

function isInBitfab(path: string): boolean {
  return getOrCreate(bitfabFolders, path, () => {
    if (!existsSync(join(path, "package.json"))) {
      return dirname(path) !== path && isInBitfab(dirname(path))
    }
    const manifest = readManifest(path)
    return !manifest.private && BITFAB_PACKAGE.test(String(manifest.name))
  })
}

/** Whether a real path is in an installed package, or in Bitfab, which may be linked instead. */
export function isDependency(path: string): boolean {
  return IN_A_PACKAGE.test(path) || isInBitfab(path)
}
