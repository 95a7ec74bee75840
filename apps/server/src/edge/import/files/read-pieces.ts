import { isUtf8 } from "node:buffer"
import { errorMessage } from "@bitfab/core"
import { getManyValues, isMany, none } from "stream-chain/defs.js"
import { jsonParser, type Token } from "stream-json/core/parser.js"
import { jsonVerifier, type VerifierError } from "stream-json/core/utils/verifier.js"
import { MAX_JSON_DEPTH } from "../../../base/http/parse-json"
import { MAX_DOCUMENT_BYTES } from "../protocol"
import { JsonCutter, type Piece } from "./cut-json"
import { type OnProgress, readBytes } from "./read-bytes"

const NEWLINE = 0x0a
/** A file whose first line is longer is read as a stream of JSON values, whatever follows. */
const HEAD_BYTES = 4_000_000
const LINES_SAMPLED = 20
const NOT_UTF8 = "This is not UTF-8 text. Save the file as UTF-8."
const STREAMING = { jsonStreaming: true, maxDepth: MAX_JSON_DEPTH }

/** A line that cannot be sent, which does not keep the others from being read. */
interface BadLine {
  position: string
  problem: string
}

function isJsonObjectLine(line: string): boolean {
  try {
    return line.startsWith("{") && Boolean(JSON.parse(line))
  } catch {
    return false
  }
}

/** JSON Lines, perhaps with a damaged start, as opposed to one value spread over many lines. */
async function isJsonLines(path: string): Promise<boolean> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of readBytes(path)) {
    chunks.push(chunk)
    size += chunk.length
    if (size > HEAD_BYTES) break
  }
  const lines = new TextDecoder()
    .decode(Buffer.concat(chunks))
    .split(/\s*\n/, LINES_SAMPLED)
    .filter(Boolean)
  const first = lines.findIndex((line, index) => isJsonObjectLine(index ? line : line.trim()))
  // Within an array or an object, a whole object on a line follows one of these.
  return first === 0 || (first > 0 && !/[[,:]$/.test(lines[first - 1] ?? ""))
}

/** Each line's bytes, or undefined for a line that is over the limit. */
async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer | undefined> {
  let parts: Buffer[] = []
  let size = 0
  const add = (part: Buffer): void => {
    size += part.length
    if (size <= MAX_DOCUMENT_BYTES) parts.push(part)
  }
  const finish = (): Buffer | undefined => {
    const line = size <= MAX_DOCUMENT_BYTES ? Buffer.concat(parts) : undefined
    parts = []
    size = 0
    return line
  }
  for await (const chunk of chunks) {
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end))
      yield finish()
      start = end + 1
    }
    add(chunk.subarray(start))
  }
  yield finish()
}

async function* readLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Piece | BadLine> {
  let number = 0
  for await (const line of splitLines(chunks)) {
    const position = `line ${++number}`
    const text = line?.toString().trim()
    if (!line) yield { position, problem: "This line is longer than the limit of 60 MB." }
    else if (!isUtf8(line)) yield { position, problem: NOT_UTF8 }
    else if (text) yield { position, text }
  }
}

/** The text in parts, then the parser's sign for the end. */
async function* decode(chunks: AsyncIterable<Buffer>): AsyncGenerator<string | typeof none> {
  const decoder = new TextDecoder("utf-8", { fatal: true })
  const read = (chunk?: Buffer): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined })
    } catch {
      throw new Error(NOT_UTF8)
    }
  }
  for await (const chunk of chunks) yield read(chunk)
  yield read()
  yield none
}

/** The parser does not know where it is, so a file that it refuses is read again to find out. */
async function describeSyntaxError(path: string, cause: unknown): Promise<Error> {
  const verify = jsonVerifier(STREAMING)
  for await (const text of decode(readBytes(path))) {
    try {
      verify(text as string)
    } catch (error) {
      const { line, pos } = error as VerifierError
      const fault = text === none ? "ends before it is complete" : "is not valid"
      const hint = line === 1 && pos <= 2 ? " Only JSON and JSON Lines can be imported." : ""
      return new Error(`The JSON ${fault}, at line ${line}, column ${pos}.${hint}`, { cause })
    }
  }
  return new Error(errorMessage(cause), { cause })
}

async function* readValues(path: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Piece> {
  const parse = jsonParser({
    ...STREAMING,
    streamValues: false,
    maxPackedLength: MAX_DOCUMENT_BYTES,
  })
  const cutter = new JsonCutter()
  for await (const text of decode(chunks)) {
    let parsed: ReturnType<typeof parse>
    try {
      parsed = parse(text as string)
    } catch (error) {
      throw await describeSyntaxError(path, error)
    }
    if (isMany(parsed)) yield* cutter.take(getManyValues(parsed) as Token[])
  }
}

/** A file's JSON documents, none with a line break. Throws where it cannot read on. */
export async function* readPieces(
  path: string,
  onProgress?: OnProgress,
): AsyncGenerator<Piece | BadLine> {
  const chunks = readBytes(path, onProgress)
  yield* (await isJsonLines(path)) ? readLines(chunks) : readValues(path, chunks)
}
