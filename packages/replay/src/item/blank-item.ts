import type { ItemErrorKind, ReplaySource } from "@bitfab/api"
import { errorMessage } from "@bitfab/core"
import type { ReplayItem } from "../types/results"

type Source = Partial<ReplaySource> &
  Pick<ReplaySource, "originalTraceId" | "originalSpanId" | "ingestionType">

export function blankItem(source: Source, attempt: number): ReplayItem {
  const { turn } = source
  return {
    originalTraceId: source.originalTraceId,
    originalSpanId: source.originalSpanId,
    attempt,
    traceId: null,
    turn: turn ? { sessionId: turn.sessionId, number: turn.number } : null,
    input: [],
    result: undefined,
    output: undefined,
    originalOutput: undefined,
    sameOutput: null,
    error: null,
    errorKind: null,
    traceError: null,
    replayError: null,
    fidelity: {
      mocked: 0,
      live: 0,
      repeatedModelCalls: 0,
      misses: [],
      unused: [],
      newActions: [],
      unrecorded: [],
      masked: [],
    },
    graderResults: [],
    durationMs: null,
    tokens: null,
    originalDurationMs: source.originalDurationMs ?? null,
    originalTokens: source.originalTokens ?? null,
    originalModel: source.originalModel ?? null,
    ingestionType: source.ingestionType as ReplayItem["ingestionType"],
    dbSnapshotRef: source.dbSnapshotRef ?? null,
    dbBranchTimings: null,
    dbBranchAccessed: null,
    carriedOver: false,
  }
}

/** A later failure takes over `error`, so report the one that explains the others last. */
export function failItem(item: ReplayItem, kind: ItemErrorKind, error: unknown): void {
  // Until its stack is read, V8 keeps every frame's `this` alive, and with it the recording.
  if (error instanceof Error) void error.stack
  item[kind === "trace" ? "traceError" : "replayError"] = error
  item.error = errorMessage(error) || "The function threw an error with no message."
  item.errorKind = kind
}
