import { errorMessage, type HttpClient } from "@bitfab/api"

/** Small enough that storing a batch does not hold up the server's other requests. */
const BATCH_CHARS = 1_000_000
const BATCH_LINES = 2000

/** The server could not be reached, or refused a request. Later files would fail too. */
export class ServerFailure extends Error {}

/** Lines on their way to the server. */
export class Batch {
  #lines: string[] = []
  #chars = 0

  constructor(private readonly http: HttpClient) {}

  get isEmpty(): boolean {
    return this.#lines.length === 0
  }

  get isFull(): boolean {
    return this.#chars >= BATCH_CHARS || this.#lines.length >= BATCH_LINES
  }

  add(line: string): void {
    this.#lines.push(line)
    this.#chars += line.length
  }

  /** Sending a batch twice changes nothing, so a failed request is repeated. */
  async send<Result>(path: string, ...before: string[]): Promise<Result> {
    const body = [...before, ...this.#lines].join("\n")
    this.#lines = []
    this.#chars = 0
    const headers = { "content-type": "application/jsonl" }
    try {
      const response = await this.http.send(path, { method: "POST", body, headers, retries: 3 })
      return (await response.json()) as Result
    } catch (cause) {
      throw new ServerFailure(errorMessage(cause), { cause })
    }
  }
}
