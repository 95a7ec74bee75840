import { BitfabError } from "@bitfab/core"
import { brandError } from "@bitfab/core/integration"

export class AssertionGenerationError extends BitfabError {
  static {
    brandError(AssertionGenerationError, "AssertionGenerationError")
  }

  constructor(
    readonly traceId: string,
    reason: string,
  ) {
    super(
      `Could not generate assertions for trace ${traceId}. ${reason} Pass regenerate: true to try again.`,
    )
  }
}

/** The generation goes on in the server. */
export class AssertionGenerationTimeoutError extends BitfabError {
  static {
    brandError(AssertionGenerationTimeoutError, "AssertionGenerationTimeoutError")
  }

  constructor(
    readonly traceId: string,
    readonly timeoutMs: number,
  ) {
    super(
      `Assertions for trace ${traceId} are still being generated after ${timeoutMs} ms. Call generateAssertions again to keep waiting, or read \`generation\` from getAssertions.`,
    )
  }
}
