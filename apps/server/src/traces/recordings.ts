import type { ParsedInput, RecordedSpan, Recording, RouteOutput } from "@bitfab/api/contract"
import { splitBySize } from "../base/db/chunks"
import type { SpanRow, TraceRow } from "../base/db/tables/traces"
import { HttpError, overLimit } from "../base/http/errors"
import { splitIds } from "../base/lib/id-lists"
import { asText } from "../base/lib/json-values"
import type { Scope } from "../base/scope"
import { storedBytes } from "./pieces/stored-bytes"
import { getTraceColumns, metadataOf } from "./queries"
import { loadRoots } from "./roots"
import { inSharedForm } from "./shared-recording"
import { type ParentLink, parentLinks } from "./spans/parent-links"
import { exactContent } from "./spans/span-shapes"
import { groupByTrace, loadSpanRows } from "./spans/span-view"
import { unreplayableCause } from "./trace-state"

/** A little under the longest string that Node can make. */
const MAX_WHOLE_CHARS = 500_000_000
/** Of what is stored. The client reads the answer as one string, in which that text is escaped. */
const MAX_SHARED_BYTES = 400_000_000

const COLUMNS = [
  "traceFunctionKey",
  "ingestionType",
  "metadata",
  "status",
  "rootSpanId",
  "rootStartOrder",
  "inputProblem",
  "unreplayableReason",
  "payloadChars",
] as const

type RecordedTrace = Pick<TraceRow, "id" | (typeof COLUMNS)[number]>

function toRecordedSpan(
  span: SpanRow,
  { parentId }: ParentLink,
  trace: RecordedTrace,
): RecordedSpan {
  const content = exactContent(span)
  const requestDigest = asText(content.data.request_digest) ?? undefined
  return {
    id: span.id,
    parentId: span.id === trace.rootSpanId ? null : (parentId ?? trace.rootSpanId),
    traceFunctionKey: span.traceFunctionKey,
    name: asText(content.data.name) ?? span.name,
    type: span.type,
    startedAtUs: span.startedAtUs,
    endedAtUs: span.endedAtUs,
    input: content.input,
    inputMeta: content.inputMeta,
    output: content.output,
    outputMeta: content.outputMeta,
    error: content.error,
    errorDetail: content.data.error_detail,
    resultKind: content.resultKind,
    outputSummary: content.outputSummary,
    outputPartial: content.data.output_partial === true || undefined,
    isAction: content.data.action === true || undefined,
    requestDigest,
    replyText: (requestDigest && asText(content.data.content)) ?? undefined,
    mocked: span.mocked === 1,
  }
}

function toRecording(trace: RecordedTrace, spans: SpanRow[]): Recording {
  return {
    traceId: trace.id,
    traceFunctionKey: trace.traceFunctionKey,
    ingestionType: trace.ingestionType,
    metadata: metadataOf(trace),
    rootSpanId: trace.rootSpanId,
    unreplayableReason: trace.unreplayableReason,
    unreplayableCause: unreplayableCause(trace),
    spans: parentLinks(spans, trace.rootSpanId).map((link, at) =>
      toRecordedSpan(spans[at] as SpanRow, link, trace),
    ),
  }
}

function requireFitsWhole({ id, payloadChars }: RecordedTrace): void {
  if (payloadChars <= MAX_WHOLE_CHARS) return
  throw new HttpError(413, `Trace ${id} is too long to send whole. Ask for it with shared: true.`)
}

async function requireFitsShared(scope: Scope, { id, payloadChars }: RecordedTrace): Promise<void> {
  if (payloadChars <= MAX_SHARED_BYTES || (await storedBytes(scope, id)) <= MAX_SHARED_BYTES) return
  throw overLimit(`With its repeats counted once, trace ${id}`, "bytes to replay", MAX_SHARED_BYTES)
}

export async function readRecordings(
  scope: Scope,
  { traceIds, rootOnly, shared }: ParsedInput<"POST /traces/recordings">,
): Promise<RouteOutput<"POST /traces/recordings">> {
  const traces = await getTraceColumns(scope, traceIds, COLUMNS)
  const [known, missingTraceIds] = splitIds(traceIds, traces.keys())
  const wanted = known.map((id) => traces.get(id) as RecordedTrace)
  const [first = [], ...later] = splitBySize(wanted, (trace) => trace.payloadChars)
  if (!shared && !rootOnly) first.forEach(requireFitsWhole)
  if (shared && !rootOnly) for (const trace of first) await requireFitsShared(scope, trace)
  const ids = first.map(({ id }) => id)
  const spans = rootOnly
    ? groupByTrace(ids, await loadRoots(scope, first))
    : await loadSpanRows(scope, ids)
  return {
    recordings: first.map((trace) => {
      const rows = spans.get(trace.id) ?? []
      return shared
        ? inSharedForm(rows, (rest) => toRecording(trace, rest))
        : toRecording(trace, rows)
    }),
    remainingTraceIds: later.flat().map(({ id }) => id),
    missingTraceIds,
  }
}
