import { hasSecretName } from "../../provenance/secret-files"
import { isDependency } from "../package-files"
import { type Base, isInWorkingTree } from "./base"

export const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/

/** Whether a real path is the user's own file or folder in the working tree. */
export function isOwnCode(base: Base, path: string): boolean {
  return isInWorkingTree(base, path) && !isDependency(path)
}

/** Whether an untracked file, such as `.env`, holds settings that both sides may share. */
export function isSettingsFile(gitPath: string): boolean {
  return hasSecretName(gitPath) && !SCRIPT.test(gitPath) && !gitPath.endsWith("/")
}
