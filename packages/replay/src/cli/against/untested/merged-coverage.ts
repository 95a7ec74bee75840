import { getOrCreate } from "../../../get-or-create"
import type { Base } from "../base"
import { isOwnCode } from "../own-code"
import type { MockedCall } from "./hidden-functions"
import type { ScriptCoverage } from "./start-coverage"

export interface CoveredScript {
  file: string
  source: string
  /** For each character of `source`, 1 if any item ran it. */
  ran: Uint8Array
}

/** What the head's items ran between them. It grows with the app, and not with the items. */
export class MergedCoverage {
  /** A file that is both imported and required is compiled to two different scripts. */
  readonly #byFile = new Map<string, CoveredScript[]>()
  readonly #mocked = new Map<string, MockedCall>()
  isEmpty = true

  constructor(readonly base: Base) {}

  get scripts(): CoveredScript[] {
    return [...this.#byFile.values()].flat()
  }

  get mocked(): MockedCall[] {
    return [...this.#mocked.values()]
  }

  add(scripts: ScriptCoverage[], mocked: MockedCall[]): void {
    this.isEmpty = false
    for (const call of mocked) this.#mocked.set(`${call.name}\0${call.functionName}`, call)
    for (const script of scripts) if (isOwnCode(this.base, script.file)) this.#addScript(script)
  }

  #addScript({ file, source, ranges }: ScriptCoverage): void {
    const ran = new Uint8Array(source.length)
    for (const { count, startOffset, endOffset } of ranges) {
      ran.fill(count > 0 ? 1 : 0, startOffset, endOffset)
    }
    const versions = getOrCreate(this.#byFile, file, () => [])
    const known = versions.find((version) => version.source === source)
    if (known) known.ran = known.ran.map((before, offset) => before || (ran[offset] as number))
    else versions.push({ file, source, ran })
  }
}
