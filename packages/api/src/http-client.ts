import { BitfabError, type Connection, type ConnectionConfig, errorMessage } from "@bitfab/core"
import { createConnection } from "@bitfab/core/integration"
import type { Options } from "ky"
import type { RouteInput, RouteName, RouteOutput } from "./contract/contract"
import { shapeRequest } from "./request-shape"

export interface HttpClientConfig extends ConnectionConfig {
  /** Talks to the same server as a tracer, in place of the other settings. */
  connection?: Connection
  /** Sends no key, for a signed-in browser whose cookie stands in for one. */
  cookieAuth?: boolean
  fetch?: typeof fetch
}

export interface RequestOptions {
  timeoutMs?: number
  /** Repeats after a network failure, a 429 or a 5xx. Only for requests that are safe to repeat. */
  retries?: number
  signal?: AbortSignal
}

export interface RawRequest extends RequestOptions {
  method: string
  body?: BodyInit
  headers?: Record<string, string>
}

type Refusal = Pick<BitfabError, "url" | "fields"> & { error?: unknown }

export class HttpClient {
  readonly connection: Connection
  readonly #config: HttpClientConfig

  constructor(config: HttpClientConfig = {}) {
    this.connection = config.connection ?? createConnection(config)
    this.#config = config
  }

  /** Calls a route of the contract. Any failure is a `BitfabError`. */
  async request<Name extends RouteName>(
    route: Name,
    input: RouteInput<Name>,
    options: RequestOptions = {},
  ): Promise<RouteOutput<Name>> {
    const { method, path, body } = shapeRequest(route, input)
    const response = await this.send(path, {
      ...options,
      method,
      ...(body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } }),
    })
    return response.json().catch((cause: unknown) => {
      throw new BitfabError(
        `The answer to ${route} was not JSON. Check that ${this.connection.serviceUrl} is a Bitfab server.`,
        { cause },
      )
    })
  }

  /** Sends bytes to a path and returns the successful response unread, for streams and files. */
  async send(path: string, request: RawRequest): Promise<Response> {
    // Loaded on first use: ky starts Node's fetch, which code that only traces never needs.
    const { default: ky, HTTPError, TimeoutError } = await import("ky")
    const { serviceUrl } = this.connection
    const timeoutMs = request.timeoutMs ?? this.connection.timeoutMs
    const options: Options = {
      method: request.method,
      body: request.body,
      headers: { ...request.headers, ...this.#authorization() },
      timeout: timeoutMs,
      signal: request.signal,
      retry: {
        limit: request.retries ?? 0,
        methods: [request.method],
        statusCodes: [429, 500, 502, 503, 504],
        backoffLimit: 30_000,
        maxRetryAfter: 60_000,
      },
      ...(this.#config.fetch && { fetch: this.#config.fetch }),
    }
    try {
      return await ky(serviceUrl + path, options)
    } catch (cause) {
      if (request.signal?.aborted) throw cause
      if (cause instanceof HTTPError) throw await this.#refusal(cause.response)
      if (cause instanceof TimeoutError) {
        const message = `The Bitfab server at ${serviceUrl} did not answer within ${timeoutMs} ms.`
        throw new BitfabError(message, { cause })
      }
      const reason = errorMessage((cause as Error).cause ?? cause)
      throw new BitfabError(
        `Could not reach a Bitfab server at ${serviceUrl} (${reason}). Start one with \`npx --no-install bitfab serve\`, or set BITFAB_SERVICE_URL to the address of yours.`,
        { cause },
      )
    }
  }

  #authorization(): Record<string, string> {
    if (this.#config.cookieAuth) return {}
    const apiKey = this.connection.apiKey()
    if (apiKey) return { authorization: `Bearer ${apiKey}` }
    throw new BitfabError(
      "No Bitfab API key. Set BITFAB_API_KEY or pass `apiKey`; `bitfab serve` prints one on its first start, and `bitfab keys create` makes another.",
    )
  }

  async #refusal(response: Response): Promise<BitfabError> {
    const { serviceUrl } = this.connection
    const { status } = response
    const body: Refusal | null = await response.json().catch(() => null)
    if (typeof body?.error !== "string") {
      return new BitfabError(
        `${serviceUrl} answered HTTP ${status}. Check that a Bitfab server is running there, or set BITFAB_SERVICE_URL.`,
        { status },
      )
    }
    const url = body.url && serviceUrl + body.url
    const message = url ? `${body.error} See ${url}` : body.error
    return new BitfabError(message, { status, url, fields: body.fields })
  }
}
