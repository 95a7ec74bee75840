import type {
  LocatedScenarioRecord,
  ScenarioAction,
  ScenarioActualOutcome,
  ScenarioRecord,
  ScenarioSource,
  ScenarioTrigger,
} from "@bitfab/api/contract"
import { counted } from "@bitfab/api/internal"
import { isRecord } from "@bitfab/core/integration"
import { toText } from "../../base/lib/exact-json"
import { cutText, excerpt } from "../../base/lib/text-window"
import { formatOptionalTime } from "../../traces/microseconds"
import type { SpanView } from "../../traces/spans/span-view"
import { readableText } from "./readable-text"

const MAX_TEXT_CHARS = 20_000
const MAX_ACTIONS = 100
const MAX_ACTION_CHARS = 2000

export const EMPTY_TRIGGER: ScenarioTrigger = {
  inputId: null,
  inputType: "",
  channel: "",
  from: "",
  to: null,
  cc: null,
  subject: null,
  type: "",
  eventTime: "",
  eventTimeSource: "run start",
  source: "request",
  content: "",
  contentPassages: [],
  contentIsWholeMessage: false,
  sources: [],
}

function argumentsOf({ input }: SpanView): unknown {
  return Array.isArray(input) && input.length === 1 ? input[0] : input
}

/** What started a run, when nobody has described it: the arguments that it was called with. */
export function triggerFromRoot(root: SpanView): ScenarioTrigger {
  const whole = readableText(argumentsOf(root))
  const content = cutText(whole, MAX_TEXT_CHARS)
  return {
    ...EMPTY_TRIGGER,
    inputType: "root input",
    type: "call",
    to: root.name,
    eventTime: formatOptionalTime(root.startedAtUs) ?? "",
    content,
    contentIsWholeMessage: content === whole,
    sources: [{ spanId: root.id, sourceField: "input", text: content }],
  }
}

function toAction(span: SpanView): ScenarioAction {
  const input = argumentsOf(span) ?? {}
  const text = toText(input)
  const isShownWhole = isRecord(input) && text.length <= MAX_ACTION_CHARS
  return {
    name: excerpt(span.name || "Unnamed call"),
    details: isShownWhole ? input : { input: excerpt(text, MAX_ACTION_CHARS) },
    result: excerpt(span.error ?? readableText(span.output), MAX_ACTION_CHARS) || null,
    failed: span.error !== null,
    at: formatOptionalTime(span.startedAtUs),
  }
}

/** What a run did, when nobody has described it: how it ended, and the calls that did its work. */
export function outcomeFromSpans(root: SpanView, spans: SpanView[]): ScenarioActualOutcome {
  const parentIds = new Set(spans.map(({ parentId }) => parentId))
  const calls = spans.filter(
    ({ id, type }) => id !== root.id && type !== "llm" && !parentIds.has(id),
  )
  const ending = root.error === null ? readableText(root.output) : `The run threw: ${root.error}`
  const text = excerpt(ending, MAX_TEXT_CHARS) || "The run returned nothing."
  const omission = `These are the first ${MAX_ACTIONS} of its ${counted(calls.length, "call")}.`
  return {
    summary: calls.length > MAX_ACTIONS ? `${text}\n\n${omission}` : text,
    actions: calls.slice(0, MAX_ACTIONS).map(toAction),
    source: { spanId: root.id, sourceField: "output", text },
  }
}

/** Finds the first span in which the run saw each record. */
export function locateRecords(
  records: ScenarioRecord[],
  spans: SpanView[],
): LocatedScenarioRecord[] {
  const fields = spans.flatMap((span) =>
    (["input", "output"] as const).map((sourceField) => {
      return { spanId: span.id, sourceField, json: JSON.stringify(span[sourceField] ?? "") }
    }),
  )
  const locate = (text: string): ScenarioSource | null => {
    // A tool's result is often JSON inside a string, where the text is escaped twice.
    const once = JSON.stringify(text).slice(1, -1)
    const twice = JSON.stringify(once).slice(1, -1)
    const found =
      text &&
      fields.find(({ json }) => json.includes(once) || (twice !== once && json.includes(twice)))
    return found ? { spanId: found.spanId, sourceField: found.sourceField, text } : null
  }
  return records.map((record) => ({ ...record, source: locate(record.quote || record.text) }))
}
