import { existsSync } from "node:fs"
import { join, resolve } from "node:path"
import { BitfabError } from "@bitfab/core"
import { Git } from "../../provenance/git"
import { type Base, gitPath, inBase, PREPARE_IT } from "./base"
import { isOwnCode, isSettingsFile } from "./own-code"

const MISSING_FILE = /(?:ENOENT: [^']{1,80}|Cannot find module )'([^']+)'/
const SUBMODULE = /^160000 .*?\t(.*)$/s

/** What the working tree has and a fresh checkout does not. A folder's path ends in a slash. */
async function notCheckedOut(git: Git): Promise<string[]> {
  const [ignored, tracked] = await Promise.all([
    git.fields(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]),
    git.fields(["ls-files", "-z", "--stage"]),
  ])
  const submodules = tracked.flatMap((entry) => SUBMODULE.exec(entry)?.[1] ?? [])
  return [...ignored, ...submodules.map((path) => `${path}/`)]
}

/**
 * Refuses a base that is not really the base. One that runs the working tree's code, or that crashes
 * for want of a build, would make a real regression look as if the base had it too.
 */
export class BaseGuard {
  #refusal: BitfabError | undefined

  private constructor(
    readonly base: Base,
    readonly notCheckedOut: string[],
  ) {}

  static async of(base: Base): Promise<BaseGuard> {
    return new BaseGuard(base, await notCheckedOut(new Git(base.headRoot)))
  }

  /** Throws once anything has been found wrong. */
  check(): void {
    if (this.#refusal) throw this.#refusal
  }

  noteBaseFiles(files: string[]): void {
    const [shared] = this.#ownCodeAmong(files)
    if (!shared) return
    this.#refusal ??= new BitfabError(
      `The base loaded ${shared} from the working tree, so both sides would run the same code. Look for an absolute path, a link or an installed package that leads there. ${PREPARE_IT}`,
    )
  }

  /** The base may need such a file late, or swallow the error, so the head's use of it decides. */
  noteHeadFiles(files: string[]): void {
    if (this.base.isTemporary) this.#refuseIfLacking(this.#ownCodeAmong(files))
  }

  /** `cwd` is the folder in which the base's item ran. */
  noteBaseError(message: string | null, cwd: string): void {
    const [, missing] = MISSING_FILE.exec(message ?? "") ?? []
    if (missing) this.#refuseIfLacking([gitPath(this.base.root, resolve(cwd, missing))])
  }

  #ownCodeAmong(files: string[]): string[] {
    return files
      .filter((file) => isOwnCode(this.base, file))
      .map((file) => gitPath(this.base.headRoot, file))
      .filter((path) => !(isSettingsFile(path) && this.#isNotCheckedOut(path)))
  }

  #isNotCheckedOut(path: string): boolean {
    return this.notCheckedOut.some((entry) =>
      entry.endsWith("/") ? `${path}/`.startsWith(entry) : path === entry,
    )
  }

  #refuseIfLacking(paths: string[]): void {
    const lacking = paths.find((path) => {
      const file = join(this.base.headRoot, path)
      return this.#isNotCheckedOut(path) && existsSync(file) && !existsSync(inBase(this.base, file))
    })
    if (!lacking) return
    this.#refusal ??= new BitfabError(
      `The app uses ${lacking}, which the base lacks because git ignores it or keeps it in a submodule. The working tree's copy is never shared. ${PREPARE_IT}`,
    )
  }
}
