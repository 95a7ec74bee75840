import { createHash } from "node:crypto"
import { readFileSync, statSync } from "node:fs"
import { createRequire } from "node:module"
import { isAbsolute, relative } from "node:path"
import { fileURLToPath } from "node:url"
import { BitfabError } from "@bitfab/core"
import { IN_A_PACKAGE } from "./package-files"

interface FileState {
  modifiedMs: number | undefined
  hash: string | undefined
}

/** Node lists its CommonJS modules. Only the debugger lists the others. */
export function loadedFiles(): Set<string> {
  const files = Object.keys(createRequire(import.meta.url).cache)
  const session = new (process.getBuiltinModule("node:inspector").Session)()
  session.connect()
  session.on("Debugger.scriptParsed", ({ params: { url, isModule } }) => {
    if (isModule && url.startsWith("file:")) files.push(fileURLToPath(url))
  })
  session.post("Debugger.enable")
  session.disconnect()
  return new Set(files.filter((file) => isAbsolute(file) && !IN_A_PACKAGE.test(file)))
}

function modifiedMs(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs
}

function stateOf(file: string): FileState {
  const modified = modifiedMs(file)
  const hash = modified && createHash("sha256").update(readFileSync(file)).digest("hex")
  return { modifiedMs: modified, hash: hash || undefined }
}

/** The app's own files that a process has loaded, whether or not git knows of them. */
export class LoadedCode {
  readonly #files: Map<string, FileState>

  /** Files are named from `folder`, so that another checkout of the same code is the same. */
  constructor(
    readonly folder: string,
    files: Iterable<string> = loadedFiles(),
  ) {
    this.#files = new Map([...files].sort().map((file) => [file, stateOf(file)]))
  }

  get hashes(): [path: string, hash: string | undefined][] {
    return [...this.#files].map(([file, { hash }]) => [relative(this.folder, file), hash])
  }

  /** Each item's process loads the files afresh, so after an edit it would run other code. */
  checkUnchanged(): void {
    for (const [file, known] of this.#files) {
      if (modifiedMs(file) === known.modifiedMs) continue
      const state = stateOf(file)
      if (state.hash !== known.hash) {
        throw new BitfabError(
          `${relative(this.folder, file)} changed during the run, so its items would not all run the same code. Undo the edit and resume, or start a new run.`,
        )
      }
      this.#files.set(file, state)
    }
  }
}
