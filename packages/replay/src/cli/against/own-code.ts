import { existsSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { getOrCreate } from "../../get-or-create"
import { hasSecretName } from "../../provenance/secret-files"
import { IN_A_PACKAGE } from "../loaded-code"
import { type Base, isInWorkingTree } from "./base"

export const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/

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

/** Bitfab may itself be linked from the repository. It is the same instrument on both sides. */
function isInBitfab(path: string): boolean {
  return getOrCreate(bitfabFolders, path, () => {
    if (!existsSync(join(path, "package.json"))) {
      return dirname(path) !== path && isInBitfab(dirname(path))
    }
    const manifest = readManifest(path)
    return !manifest.private && BITFAB_PACKAGE.test(String(manifest.name))
  })
}

/** Whether a real path is the user's own file or folder in the working tree. */
export function isOwnCode(base: Base, path: string): boolean {
  return isInWorkingTree(base, path) && !IN_A_PACKAGE.test(path) && !isInBitfab(path)
}

/** Whether an untracked file, such as `.env`, holds settings that both sides may share. */
export function isSettingsFile(gitPath: string): boolean {
  return hasSecretName(gitPath) && !SCRIPT.test(gitPath) && !gitPath.endsWith("/")
}
