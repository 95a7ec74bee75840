import { id, ingestionType, traceFunctionKey, traceStatus } from "@bitfab/api/contract"
import { z } from "zod"
import type { Flag } from "../columns"
import {
  anyJson,
  array,
  count,
  flag,
  largeCount,
  object,
  optionalText,
  type RowOf,
  text,
  time,
  times,
} from "./column-types"

/** What a span's model calls used, or a whole trace's. */
const usage = {
  model: optionalText,
  /** Includes cache reads and writes. */
  inputTokens: largeCount.nullable(),
  outputTokens: largeCount.nullable(),
  cachedTokens: largeCount.nullable(),
  costUsd: z.number().nullable(),
}
export type Usage = Omit<RowOf<typeof usage>, "organizationId">

const interval = { startedAtUs: largeCount.nullable(), endedAtUs: largeCount.nullable() }

export const traceFunctions = { id, key: traceFunctionKey, createdAt: time }

export const traces = {
  id,
  /** The id that its records were sent under. It differs from `id` after a reseed. */
  runId: id,
  traceFunctionKey: traceFunctionKey.nullable(),
  /** How reliable the source of the key was. A better source replaces it. */
  keyRank: count,
  /** Null when untitled. */
  name: optionalText,
  status: traceStatus,
  ingestionType,
  sessionId: optionalText,
  /** How many turns its session had, if a dataset's export left some of them behind. */
  exportedOfTurns: count.nullable().default(null),
  /** `createdAt` is to the microsecond, so that traces which arrive together keep their order. */
  ...times,
  ...interval,
  durationMs: largeCount.nullable(),
  rootSpanId: id.nullable(),
  rootStartOrder: optionalText,
  spanCount: count,
  expectedSpanCount: largeCount.nullable(),
  /** The length of all its spans' payloads. */
  payloadChars: largeCount,
  /** Its closing record has arrived. */
  closed: flag,
  /** Some span's parent has not arrived. */
  hasGaps: flag,
  /** The root span threw. */
  hasError: flag,
  /** Some span threw. */
  hasSpanErrors: flag,
  /** Usage and gaps are running figures, not yet worked out over the whole tree. */
  needsRecount: flag,
  ...usage,
  experimentId: id.nullable(),
  /** Set on a replay: the trace that it repeats. */
  originalTraceId: id.nullable(),
  attempt: count.nullable(),
  inputPreview: optionalText,
  outputPreview: optionalText,
  /** Why the root's input cannot be handed to a replay. */
  inputProblem: optionalText,
  /** Null when the trace can be replayed. */
  unreplayableReason: optionalText,
  dbSnapshotRef: object.nullable(),
  /** With patches applied. */
  metadata: object,
  /** As recorded, without those that patches added. */
  contexts: array.nullable(),
  /** All patches so far as one `TracePatch`, kept so that they outlast later records. */
  patch: object.nullable(),
  /** The closing record as it was received, or the opening one until then. */
  payload: object.nullable(),
}

export interface TraceRow extends RowOf<typeof traces> {
  /** It changed since its search entry was written. */
  needsIndexing: Flag
  /** The row of its search entry, on SQLite. */
  searchId: number | null
}

/** A trace that was deleted before it had finished. */
export interface DeletedRunRow {
  organizationId: string
  runId: string
}

export const spans = {
  traceId: id,
  id,
  /** The sender's own id, by which children name their parent. Often the same as `id`. */
  rawId: text.min(1).max(256),
  parentRawId: optionalText,
  /** Stands in for a parent that is never sent. */
  ancestorRawId: optionalText,
  traceFunctionKey: optionalText,
  name: optionalText,
  type: optionalText,
  ...interval,
  /** Sorts a trace's spans by start, the same way whatever order they arrived in. */
  startOrder: text.max(100),
  hasError: flag,
  mocked: flag,
  ...usage,
  /** The span's scalar metadata, in lower case. */
  tags: object.nullable(),
  payloadChars: count,
  /** The span record as it was received. */
  payload: object,
}
export type SpanRow = RowOf<typeof spans>

export const storedFunctions = { id, name: text, createdAt: time }

export const storedFunctionVersions = {
  id,
  functionId: id,
  /** From 1. */
  versionNumber: count,
  providers: anyJson,
  createdAt: time,
  prompt: text,
}
