import { errorMessage, type HttpClient } from "@bitfab/api"
import { counted } from "@bitfab/api/internal"
import { type RowLine, readLine, requireParent, UNFINISHED } from "../edge/export/format"
import { readPieces } from "../edge/import/files/read-pieces"
import { type RestoreResult, type RestoreState, ROWS_PATH } from "../edge/import/protocol"
import { Batch } from "./import-batch"
import type { ImportReport } from "./import-report"

/** A trace or an experiment goes in one request, and so in one transaction, up to this size. */
const FAMILY_CHARS = 2_000_000
const FAMILY_LINES = 10_000

/** Follows an export's lines, and throws at one that is out of place. */
class OrderCheck {
  isEnded = false
  #parent: RowLine | undefined
  #spans = 0

  read(text: string): void {
    const line = readLine(text)
    if (this.isEnded && line !== "header") throw new Error("This comes after the export's end.")
    if (typeof line !== "string" && line.table.parent) {
      if (line.table.name === "spans") this.#spans++
      requireParent(line, this.#parent)
      return
    }
    const [finished, spans] = [this.#parent, this.#spans]
    this.isEnded = line === "end"
    this.#parent = typeof line === "string" ? undefined : line
    this.#spans = 0
    if (finished?.table.name !== "traces") return
    const { id, spanCount, updatedAt } = finished.row
    if (spanCount !== spans && updatedAt !== UNFINISHED) {
      throw new Error(`Trace ${id}, which ends above, has ${spans} of its ${spanCount} spans.`)
    }
  }
}

/** Rows refer to each other, so the whole file is checked before any of it is sent. */
async function check(report: ImportReport): Promise<void> {
  const order = new OrderCheck()
  let position = ""
  for await (const piece of readPieces(report.path, (done) => report.progress("checking", done))) {
    position = piece.position
    try {
      if ("problem" in piece) throw new Error(piece.problem)
      order.read(piece.text)
    } catch (error) {
      throw new Error(`${position}: ${errorMessage(error)}`)
    }
  }
  if (!order.isEnded) {
    throw new Error(`The export is cut off after ${position}: its end marker is missing.`)
  }
}

interface Part {
  lines: string[]
  traceId: string | undefined
  /** The next part repeats this one's first line, and holds more of the rows that follow it. */
  continues: boolean
}

/** Each parent row, with its child rows. */
async function* readFamilies(report: ImportReport): AsyncGenerator<Part> {
  let family: Part | undefined
  let chars = 0
  for await (const piece of readPieces(report.path, (done) => report.progress("importing", done))) {
    if ("problem" in piece) throw new Error("The file changed while it was being read.")
    const line = readLine(piece.text)
    if (typeof line === "string") continue
    if (!family || !line.table.parent) {
      if (family) yield family
      const traceId = line.table.name === "traces" ? String(line.row.id) : undefined
      family = { lines: [], traceId, continues: false }
      chars = 0
    } else if (chars > FAMILY_CHARS || family.lines.length > FAMILY_LINES) {
      yield { ...family, continues: true }
      family.lines = family.lines.slice(0, 1)
      chars = 0
    }
    family.lines.push(piece.text)
    chars += piece.text.length
  }
  if (family) yield family
}

export async function importExportFile(http: HttpClient, report: ImportReport): Promise<void> {
  await check(report)
  const batch = new Batch(http)
  const totals = { read: 0, added: 0, updated: 0, dangling: 0 }
  let ids: RestoreState["ids"] = {}
  let parts: Part[] = []

  async function send(): Promise<void> {
    const state: RestoreState = { ids, continues: parts.at(-1)?.continues ?? false }
    const result = await batch.send<RestoreResult>(ROWS_PATH, JSON.stringify(state))
    for (const name of ["added", "updated", "dangling"] as const) totals[name] += result[name]
    for (const { lines, traceId, continues } of parts) {
      totals.read += lines.length - (continues ? 1 : 0)
      if (traceId && !continues) report.traceIds.add(traceId)
    }
    ids = result.ids
    parts = []
  }

  try {
    for await (const part of readFamilies(report)) {
      parts.push(part)
      for (const line of part.lines) batch.add(line)
      if (batch.isFull || part.continues) await send()
    }
    await send()
  } finally {
    const { read, added, updated, dangling } = totals
    const kept = Math.max(0, read - added - updated - dangling)
    const outcome = `${added} added, ${updated} updated, ${kept} left as they are here`
    const traces = counted(report.traceIds.size, "trace")
    report.say(`Imported ${traces} among ${counted(read, "record")}: ${outcome}.`)
  }
  if (totals.dangling > 0) {
    report.problem(`Not imported: ${counted(totals.dangling, "dataset member")} with no trace.`)
  }
}
