// Another tool's trace may lack a root, or have several. The choice made here depends only on what
// is stored, so it is the same in whatever order the spans and the trace's own record arrive.

import { isOneOfPairs } from "../../base/db/dialect"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import type { SpanRow, TraceRow } from "../../base/db/tables/traces"
import { parseExactly } from "../../base/lib/exact-json"
import type { Scope } from "../../base/scope"
import { shortText } from "../../traces/ingestion/record-fields"
import { KEY_RANK } from "../../traces/ingestion/records"
import { storedRawTrace } from "../../traces/raw-trace"
import { groupByTrace } from "../../traces/spans/span-view"
import { deleteSpans, readSpans, writeSpans } from "../../traces/spans/stored-spans"
import { loadAgentContents } from "./agent-content"
import {
  type OwnContent,
  recordedContent,
  STAND_IN_ID,
  standInRoot,
  withOwnContent,
} from "./own-content"
import { importedRootFacts } from "./to-records"

const UNNAMED_FUNCTION = "imported"
const ROOT_MISSING = "Its root span, which holds the input, has not arrived."

type TopSpan = Pick<SpanRow, "traceId" | "id" | "rawId" | "parentRawId" | "type">

interface Choice {
  trace: TraceRow
  /** Undefined when a stand-in takes the place. */
  root: TopSpan | undefined
  /** The real root is missing, and this span is only the first of its children. */
  isFragment: boolean
}

/** The spans that have no parent among the other tool's, in start order. */
function loadTopSpans(scope: Scope, traceIds: string[]): Promise<TopSpan[]> {
  return selectOwn(scope, "spans", { traceId: traceIds })
    .select(["traceId", "id", "rawId", "parentRawId", "type"])
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("spans as parents")
            .select("parents.id")
            .where("parents.organizationId", "=", scope.organizationId)
            .where("parents.rawId", "<>", STAND_IN_ID)
            .whereRef("parents.rawId", "=", "spans.parentRawId")
            .whereRef("parents.traceId", "=", "spans.traceId"),
        ),
      ),
    )
    .orderBy("traceId")
    .orderBy("startOrder")
    .execute()
}

function choose(trace: TraceRow, tops: TopSpan[]): Choice {
  const sent = tops.filter(({ rawId }) => rawId !== STAND_IN_ID)
  const parentless = sent.filter(({ parentRawId }) => (parentRawId ?? STAND_IN_ID) === STAND_IN_ID)
  const [first, ...others] = parentless.length > 0 ? parentless : sent
  // A replay cannot mock a call from the root span, so a tool span must not become the root.
  const isTool = first?.type === "function"
  const hasOwnRecord = trace.payload !== null
  const root = hasOwnRecord && (isTool || others.length > 0) ? undefined : first
  const hasSiblings = others.some(({ parentRawId }) => parentRawId === first?.parentRawId)
  return {
    trace,
    root,
    isFragment: root !== undefined && parentless.length === 0 && (isTool || hasSiblings),
  }
}

/** What each root gets: its trace's own content, or its agent's if that leaves it with no input. */
async function contentsFor(
  scope: Scope,
  choices: Choice[],
  storedOf: Map<string, SpanRow[]>,
): Promise<Map<string, OwnContent>> {
  const contents = new Map<string, OwnContent>()
  const outputsOfInputless = new Map<string, unknown>()
  for (const { trace, root } of choices) {
    const own = storedRawTrace(trace)
    contents.set(trace.id, own)
    const span = storedOf.get(trace.id)?.find(({ id }) => id === root?.id)
    if (!span || own.input !== undefined) continue
    const { input, output } = recordedContent(span)
    if (input === undefined) outputsOfInputless.set(trace.id, own.output ?? output)
  }
  for (const [id, agent] of await loadAgentContents(scope, [...outputsOfInputless.keys()])) {
    contents.set(id, { input: agent.input, output: outputsOfInputless.get(id) ?? agent.output })
  }
  return contents
}

/** The root, then the span that was the root before it, as they should be stored. */
function rewrite({ trace, root }: Choice, stored: SpanRow[], content: OwnContent = {}): SpanRow[] {
  const former = stored
    .filter(({ id, rawId }) => id !== root?.id && rawId !== STAND_IN_ID)
    .map((span) => withOwnContent(span, {}))
  const chosen = stored.find(({ id }) => id === root?.id)
  return [chosen ? withOwnContent(chosen, content) : standInRoot(trace), ...former]
}

function setRoot({ trace, isFragment }: Choice, root: SpanRow): void {
  Object.assign(trace, importedRootFacts(parseExactly(root.payload)))
  if (isFragment) trace.inputProblem = ROOT_MISSING
  trace.rootSpanId = root.id
  trace.hasError = root.hasError
  trace.rootStartOrder = root.startOrder
  if (trace.keyRank === KEY_RANK.none) {
    trace.traceFunctionKey = shortText(root.name ?? trace.name) ?? UNNAMED_FUNCTION
  }
}

function changedFrom(others: SpanRow[], spans: SpanRow[]): SpanRow[] {
  return spans.filter((span) => !others.some(({ payload }) => payload === span.payload))
}

function account(trace: TraceRow, spans: SpanRow[], sign: 1 | -1): void {
  trace.spanCount += sign * spans.length
  for (const span of spans) trace.payloadChars += sign * span.payloadChars
}

async function attachToStandInRoots(scope: Scope, traceIds: string[]): Promise<void> {
  await updateOwn(scope, "spans", { traceId: traceIds })
    .set({ parentRawId: STAND_IN_ID })
    .where("parentRawId", "is", null)
    .where("rawId", "<>", STAND_IN_ID)
    .execute()
}

/**
 * Gives each trace its root. The rows must be locked, and hold in `rootSpanId` the root that was
 * placed last. The caller saves them.
 */
export async function placeRoots(scope: Scope, traces: TraceRow[]): Promise<void> {
  if (traces.length === 0) return
  const ids = traces.map(({ id }) => id)
  const tops = groupByTrace(ids, await loadTopSpans(scope, ids))
  const choices = traces.map((trace) => choose(trace, tops.get(trace.id) ?? []))
  const formerRoots = traces.map(({ id, rootSpanId }) => [id, rootSpanId])
  const chosenRoots = choices.flatMap(({ trace, root }) => (root ? [[trace.id, root.id]] : []))
  const roots = selectOwn(scope, "spans", { traceId: ids }).where(
    isOneOfPairs(scope.db, ["traceId", "id"], [...formerRoots, ...chosenRoots]),
  )
  const storedOf = groupByTrace(ids, await readSpans(scope, roots))
  const contents = await contentsFor(scope, choices, storedOf)

  const removed: SpanRow[] = []
  const added: SpanRow[] = []
  for (const choice of choices) {
    const stored = storedOf.get(choice.trace.id) ?? []
    const wanted = rewrite(choice, stored, contents.get(choice.trace.id))
    const [stale, fresh] = [changedFrom(wanted, stored), changedFrom(stored, wanted)]
    account(choice.trace, stale, -1)
    account(choice.trace, fresh, 1)
    removed.push(...stale)
    added.push(...fresh)
    setRoot(choice, wanted[0] as SpanRow)
  }
  await deleteSpans(scope, removed)
  await writeSpans(scope, added)
  await attachToStandInRoots(
    scope,
    choices.filter(({ root }) => !root).map(({ trace }) => trace.id),
  )
}
