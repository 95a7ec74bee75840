import type { UserValue } from "../types/span"

/** A request as it is recorded, and as a replay compares it. */
export interface FetchRequest {
  method: string
  /** Without its query or fragment. */
  url: string
  query?: URLSearchParams
  /** Only those that say what is asked for, such as `range`, and those in `matchHeaders`. */
  headers?: Record<string, string>
  /** Parsed JSON, `URLSearchParams`, a multipart form's fields, text, or a `Uint8Array`. */
  body?: UserValue
}

export type FetchEffect = "read" | "write"

export interface WrapFetchOptions {
  /** By default, and where the function returns nothing, GET and HEAD are the only reads. */
  effect?: FetchEffect | ((request: FetchRequest) => FetchEffect | undefined)
  /** Gives a replay the response to a write that has no recording. */
  onMiss?: (request: FetchRequest) => Response | Promise<Response>
  /** Query parameters and keys of the body, at any depth, that a replay does not compare. */
  ignore?: readonly string[]
  /** Returns the part of the request that must be equal. */
  matchOn?: (request: FetchRequest) => unknown
  /** More request headers to record and compare, such as one that names a tenant. */
  matchHeaders?: readonly string[]
  /** The name of every span, in place of one such as "GET api.shop.test/orders/:id". */
  name?: string
}

export type WrapFetch = <TFetch extends (input: UserValue, init?: UserValue) => Promise<Response>>(
  fetch: TFetch,
  options?: WrapFetchOptions,
) => TFetch
