import { BitfabError } from "@bitfab/core"
import { brandError } from "@bitfab/core/integration"
import type { FidelityMiss, ReplayExperiment, ReplayItem } from "./types/results"

/** The items ran, but the experiment could not be confirmed or completed. */
export class ReplayError<TReturn = unknown> extends BitfabError {
  static {
    brandError(ReplayError, "ReplayError")
  }

  readonly items: ReplayItem<TReturn>[]
  readonly experimentId: string
  readonly experimentUrl: string

  constructor(
    message: string,
    details: ReplayExperiment & ErrorOptions & { items: ReplayItem<TReturn>[] },
  ) {
    super(message, { cause: details.cause })
    this.items = details.items
    this.experimentId = details.experimentId
    this.experimentUrl = details.experimentUrl
  }
}

/** An item did not run, because it could not be given its database branch. */
export class DbBranchReplayError extends BitfabError {
  static {
    brandError(DbBranchReplayError, "DbBranchReplayError")
  }

  readonly code: string
  readonly originalTraceId: string

  constructor(
    message: string,
    { code, originalTraceId, ...options }: ErrorOptions & { code: string; originalTraceId: string },
  ) {
    super(message, options)
    this.code = code
    this.originalTraceId = originalTraceId
  }
}

/** Thrown in place of a mocked call that has no answer. It fails the item even when caught. */
export class MockMissError extends BitfabError {
  static {
    brandError(MockMissError, "MockMissError")
  }

  readonly spanName: string
  /** The setting to paste, where one would let the replay go on. */
  readonly option: string | undefined

  constructor(miss: Pick<FidelityMiss, "name" | "message" | "option">) {
    super(miss.message)
    this.spanName = miss.name
    this.option = miss.option
  }
}

/** Fails an item that outlived `itemTimeoutMs`, and every traced call that it makes afterwards. */
export class ItemTimeoutError extends BitfabError {
  static {
    brandError(ItemTimeoutError, "ItemTimeoutError")
  }

  readonly timeoutMs: number

  constructor(timeoutMs: number) {
    super(
      `The item timed out after ${timeoutMs} ms. If it needs longer, raise itemTimeoutMs (--item-timeout).`,
    )
    this.timeoutMs = timeoutMs
  }
}
