/** A value in its recorded form: JSON, and superjson's notes on the types that JSON lacks. */
export interface EncodedValue {
  json: unknown
  meta?: unknown
}

/** Converts between live and recorded values under one tracer's `redact` and `classes`. */
export interface ValueCodec {
  /** Copies and masks. Never throws: what cannot be recorded becomes a stub. */
  encode(value: unknown): EncodedValue
  /** Builds a fresh copy on every call. */
  decode(encoded: EncodedValue): unknown
  /**
   * Decodes a value for comparison with another. Its text is masked by today's rules, since an
   * older version may have recorded it with fewer masks. An instance that has `#private` fields gets
   * a stub under the key "#private", since two that look alike may differ in them.
   */
  decodeToCompare(encoded: EncodedValue): unknown
}
