import { createWriteStream } from "node:fs"
import { rename, rm } from "node:fs/promises"
import { PassThrough } from "node:stream"
import { pipeline } from "node:stream/promises"
import { createGzip } from "node:zlib"
import { API_PREFIX, errorMessage, HttpClient } from "@bitfab/api"
import { END_LINE } from "../edge/export/format"

interface ExportFlags {
  dataset?: string
  conversations?: boolean
  output?: string
}

const ENDING = Buffer.from(`${END_LINE}\n`)

async function* untilEndMarker(response: Response): AsyncGenerator<Uint8Array> {
  let tail = Buffer.alloc(0)
  let reason = "the server's log has the cause"
  try {
    for await (const chunk of response.body ?? []) {
      tail = Buffer.concat([tail, chunk.subarray(-ENDING.length)]).subarray(-ENDING.length)
      yield chunk
    }
  } catch (error) {
    reason = errorMessage(error)
  }
  if (!tail.equals(ENDING)) throw new Error(`The export stopped before its end (${reason}).`)
}

/** An export that fails leaves the file as it was. */
async function save(content: AsyncIterable<Uint8Array>, path: string): Promise<void> {
  const draft = `${path}.${process.pid}.partial`
  try {
    const encoder = path.endsWith(".gz") ? createGzip() : new PassThrough()
    await pipeline(content, encoder, createWriteStream(draft))
    await rename(draft, path)
  } finally {
    await rm(draft, { force: true })
  }
}

export async function exportRecords({
  dataset,
  conversations = false,
  output,
}: ExportFlags): Promise<void> {
  const ofDataset = { datasetId: dataset ?? "", conversations: String(conversations) }
  const query = dataset === undefined ? "" : `?${new URLSearchParams(ofDataset)}`
  const response = await new HttpClient().send(`${API_PREFIX}/export${query}`, { method: "GET" })
  const content = untilEndMarker(response)
  await (output === undefined ? pipeline(content, process.stdout) : save(content, output))
}
