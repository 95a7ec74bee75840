import { createReadStream } from "node:fs"
import { stat } from "node:fs/promises"
import { pipeline } from "node:stream"
import { buffer } from "node:stream/consumers"
import { createGunzip } from "node:zlib"

const GZIP_MAGIC = Buffer.from([0x1f, 0x8b])

/** Told how much of the file has been read, from 0 to 1. */
export type OnProgress = (fraction: number) => void

/** A file's content, gunzipped if it is gzip. */
export async function* readBytes(path: string, onProgress?: OnProgress): AsyncGenerator<Buffer> {
  const stats = await stat(path)
  if (!stats.isFile()) throw new Error("This is a folder or a pipe. Name the files themselves.")
  const isGzip = GZIP_MAGIC.equals(await buffer(createReadStream(path, { end: 1 })))
  const file = createReadStream(path)
  // The loop below throws whatever the pipeline fails with.
  const content = isGzip ? pipeline(file, createGunzip({ chunkSize: 1 << 16 }), () => {}) : file
  for await (const chunk of content) {
    onProgress?.(file.bytesRead / stats.size)
    yield chunk
  }
}
