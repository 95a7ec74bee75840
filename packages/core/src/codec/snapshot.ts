import { lateSecrets } from "../masking/environment-secrets"
import type { EncodedValue } from "../types/codec"
import type { Redaction } from "./redaction"
import { type SerializeOptions, serialize } from "./serialize"

/** A value as it was at one moment, with what delivery needs to know about it. */
export interface Snapshot extends Readonly<EncodedValue> {
  /** Roughly the bytes that it takes, in memory or as JSON. */
  readonly weight: number
  /** The first stub in it, if it has any. */
  readonly stub: string | undefined
  /** Present where `json` and `meta` take work to make. */
  encode?(): EncodedValue
}

/** A snapshot of JSON that is already masked. */
export function plainSnapshot(json: unknown, weight: number, stub?: string): Snapshot {
  return { json, meta: undefined, weight, stub }
}

/**
 * A copy whose text has not been read yet. It is serialized and searched for credentials when it
 * is first used, which is usually at send time, off the caller's path. Every way to read it does so.
 */
export class LazySnapshot implements Snapshot {
  #copy: unknown
  #encoded: EncodedValue | undefined = undefined

  constructor(
    copy: unknown,
    private readonly redaction: Redaction,
    /** Absent when the copy is plain JSON, which needs no superjson. */
    private readonly options: SerializeOptions | undefined,
    readonly weight: number,
    readonly stub: string | undefined,
  ) {
    this.#copy = copy
  }

  get json(): unknown {
    return this.kept().json
  }

  get meta(): unknown {
    return this.kept().meta
  }

  /** Encodes without keeping the result, which is then cheap for the garbage collector to free. */
  encode(): EncodedValue {
    if (this.#encoded && lateSecrets().length === 0) return this.#encoded
    // What was encoded early may hold a secret that the environment did not have yet.
    const { json, meta } = this.#encoded ?? this.serialized()
    return { json: this.redaction.maskStrings(json), meta }
  }

  private serialized(): EncodedValue {
    return this.options ? serialize(this.#copy, this.options) : { json: this.#copy }
  }

  private kept(): EncodedValue {
    this.#encoded ??= this.encode()
    this.#copy = undefined
    return this.#encoded
  }
}

export function toEncodedValue({ json, meta }: Snapshot): EncodedValue {
  return meta === undefined ? { json } : { json, meta }
}
