import { isAbsolute, join, relative, sep } from "node:path"

/** How the supervisor tells the worker where the base is. */
export const BASE_VARIABLE = "BITFAB_REPLAY_BASE"

export const PREPARE_IT =
  "Check the base out in a folder of its own, install and build it there, and pass that folder as --against-dir."

/** A git hook sets these, and they would point the base's programs at the user's own index. */
export const WITHOUT_GIT_LOCATION = {
  GIT_DIR: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_WORK_TREE: undefined,
}

/** The code that the working tree is compared with, once it is on disk. */
export interface Base {
  /** The ref or the folder, as the user gave it. */
  ref: string
  /** Null for a folder that is not a git checkout. */
  sha: string | null
  /** The real path of the base's top folder. `headRoot` is that of the working tree. */
  root: string
  headRoot: string
  /** The git trees of what each side had on disk at the start, untracked files included. */
  tree: string
  headTree: string
  /** The command checked it out, so it has only what git tracks, the settings and the packages. */
  isTemporary: boolean
}

export function isInside(folder: string, path: string): boolean {
  const fromFolder = relative(folder, path)
  return fromFolder.split(sep)[0] !== ".." && !isAbsolute(fromFolder)
}

/** A path as git writes it. */
export function gitPath(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/")
}

/** One side may lie inside the other, and a file then belongs to the inner one. */
export function isInWorkingTree({ root, headRoot }: Base, path: string): boolean {
  return isInside(headRoot, path) && !(isInside(root, path) && isInside(headRoot, root))
}

/** The base's counterpart of a path in the working tree. Any other path is left as it is. */
export function inBase(base: Base, path: string): string {
  return isInWorkingTree(base, path) ? join(base.root, relative(base.headRoot, path)) : path
}
