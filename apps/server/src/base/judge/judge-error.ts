export const NO_JUDGE =
  "No judge is configured on this server. Set BITFAB_JUDGE_PROVIDER, BITFAB_JUDGE_MODEL and BITFAB_JUDGE_API_KEY, then restart it."

interface JudgeErrorOptions {
  retryable?: boolean
  retryAfterMs?: number
}

/** The judge gave no usable answer. The message is meant for users. */
export class JudgeError extends Error {
  readonly retryable: boolean
  /** How long the provider asked us to wait. */
  readonly retryAfterMs: number | undefined

  constructor(message: string, { retryable = false, retryAfterMs }: JudgeErrorOptions = {}) {
    super(message)
    this.retryable = retryable
    this.retryAfterMs = retryAfterMs
  }
}
