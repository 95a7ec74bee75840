import { chunks } from "../../base/db/chunks"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"
import type { RefusedSpan } from "./protocol"
import { finishStored, type ImportOptions, storeImported } from "./store-imported"
import { type ImportedRecord, payloadCharsOf } from "./to-records"

const RECORDS_PER_COMMIT = 1000
const CHARS_PER_COMMIT = 2_000_000
const TRACES_PER_FINISH = 100

/**
 * Stores one request's records as they are read, in commits small enough that other requests get
 * their turn between them. If it fails midway, sending the request again completes it.
 */
export class ImportWriter {
  readonly traceIds = new Set<string>()
  /** How many of those traces were not here before. */
  newTraces = 0
  spans = 0
  readonly refused: RefusedSpan[] = []
  #batch: ImportedRecord[] = []
  #chars = 0
  /** Traces that are in several commits. Finishing one reads all of its spans, so that waits. */
  readonly #postponed = new Set<string>()
  private readonly scope: Scope

  constructor(
    scope: Scope,
    private readonly options: ImportOptions,
  ) {
    this.scope = { ...scope, isHistory: !options.live }
  }

  async add(records: Iterable<ImportedRecord>): Promise<void> {
    for (const record of records) {
      this.#batch.push(record)
      if (record.kind === "span") this.spans++
      this.#chars += payloadCharsOf(record)
      if (this.#batch.length >= RECORDS_PER_COMMIT || this.#chars >= CHARS_PER_COMMIT) {
        await this.#commit()
      }
    }
  }

  /** Call it after the last record. */
  async finish(): Promise<void> {
    // With the last commit, so that a trace that is only there is never taken for whole.
    const [first, ...others] = chunks(this.refused, RECORDS_PER_COMMIT)
    await this.#commit(first)
    for (const refused of others) await this.#commit(refused)
    for (const ids of chunks([...this.#postponed], TRACES_PER_FINISH)) {
      await shareThread()
      await finishStored(this.scope, ids)
    }
  }

  async #commit(refused: RefusedSpan[] = []): Promise<void> {
    const batch = this.#batch.splice(0)
    this.#chars = 0
    for (const id of new Set(batch.map(({ traceId }) => traceId))) {
      if (this.traceIds.has(id)) this.#postponed.add(id)
      this.traceIds.add(id)
    }
    await shareThread()
    const added = await storeImported(
      this.scope,
      [...batch, ...refused],
      this.options,
      this.#postponed,
    )
    this.newTraces += added.length
  }
}
