import type {
  LocatedScenarioRecord,
  ScenarioRecord,
  ScenarioSource,
  ScenarioTrigger,
} from "@bitfab/api/contract"
import { toText } from "../../base/lib/exact-json"
import { cutText } from "../../base/lib/text-window"
import { formatOptionalTime } from "../../traces/microseconds"
import type { SpanView } from "../../traces/spans/span-view"

const MAX_TRIGGER_CHARS = 20_000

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

/** What started a run, when nobody has described it: the arguments that it was called with. */
export function triggerFromRoot(root: SpanView): ScenarioTrigger {
  const { input } = root
  const whole = toText((Array.isArray(input) && input.length === 1 ? input[0] : input) ?? "")
  const content = cutText(whole, MAX_TRIGGER_CHARS)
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
