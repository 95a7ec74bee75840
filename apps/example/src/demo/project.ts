import { execFileSync } from "node:child_process"
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"

const EXAMPLE = dirname(createRequire(import.meta.url).resolve("@bitfab/example/package.json"))
const AUTHOR = ["-c", "user.name=Demo", "-c", "user.email=demo@example.com"]
const POLICY = "refund-policy.js"

export const REGISTRY = "registry.js"
export const BASE_BRANCH = "main"

/** A git repository such as a user of Bitfab has, with the old refund policy committed. */
export class Project {
  constructor(readonly folder: string) {
    mkdirSync(join(folder, "node_modules/@bitfab"), { recursive: true })
    symlinkSync(EXAMPLE, join(folder, "node_modules/@bitfab/example"), "junction")
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }\n')
    writeFileSync(join(folder, ".gitignore"), "node_modules\n")
    for (const file of [REGISTRY, POLICY]) this.#copy(file, file)
    this.#git("init", `--initial-branch=${BASE_BRANCH}`)
    this.#git("add", "--all")
    this.#git("commit", "--message", "Count the refund window from the order")
  }

  /** Puts the new policy in the working tree. It mends one fault, and forgets lost parcels. */
  changePolicy(): void {
    this.#copy("refund-policy.changed.js", POLICY)
  }

  #copy(from: string, to: string): void {
    copyFileSync(join(EXAMPLE, "project", from), join(this.folder, to))
  }

  #git(...args: string[]): void {
    execFileSync("git", [...AUTHOR, ...args], { cwd: this.folder, stdio: "pipe" })
  }
}
