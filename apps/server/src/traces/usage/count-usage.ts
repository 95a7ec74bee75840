import type { SpanRow, Usage } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"
import type { ModelCall } from "./model-calls"
import type { PriceCall } from "./prices"

export const NO_USAGE: Usage = {
  model: null,
  inputTokens: null,
  outputTokens: null,
  cachedTokens: null,
  costUsd: null,
}

type UsageNode = Usage &
  Partial<Pick<SpanRow, "type" | "hasError">> & { id: string; parentId: string | null }

function add(a: number | null, b: number | null): number | null {
  return a === null ? b : a + (b ?? 0)
}

export function isReported(usage: Pick<Usage, "inputTokens" | "outputTokens">): boolean {
  return usage.inputTokens !== null || usage.outputTokens !== null
}

/** The first model is kept. One call of unknown cost makes the total unknown. */
export function sumUsage(parts: readonly Usage[]): Usage {
  const total = { ...NO_USAGE }
  let isPriced = true
  for (const part of parts) {
    total.model ??= part.model
    total.inputTokens = add(total.inputTokens, part.inputTokens)
    total.outputTokens = add(total.outputTokens, part.outputTokens)
    total.cachedTokens = add(total.cachedTokens, part.cachedTokens)
    total.costUsd = add(total.costUsd, part.costUsd)
    if (isReported(part) && part.costUsd === null) isPriced = false
  }
  // Rounded so that the order of addition does not show.
  total.costUsd =
    isPriced && total.costUsd !== null ? Math.round(total.costUsd * 1e12) / 1e12 : null
  return total
}

export function usageOfCall(call: ModelCall, atUs: number | null, price: PriceCall): Usage {
  const listedUsd = call.isPartial ? null : price(call, atUs)
  return {
    model: call.model ?? null,
    inputTokens: call.inputTokens ?? null,
    outputTokens: call.outputTokens ?? null,
    cachedTokens: call.cachedInputTokens ?? null,
    costUsd: listedUsd === null ? null : Math.max(listedUsd, call.billedUsd ?? 0),
  }
}

function hasSameTokens(a: Usage, b: Usage): boolean {
  return a.inputTokens === b.inputTokens && a.outputTokens === b.outputTokens
}

/** What the nearest spans with usage beneath some span report, and what they count for. */
interface DescendantUsage {
  reported: Usage[]
  counted: Usage[]
  /** The part of `reported` that comes from its own children. */
  direct: Usage[]
}

/** A span repeats what is beneath it when its tokens equal one call's, or the total there. */
function addUnlessRepeated(span: UsageNode, beneath: DescendantUsage): Usage {
  const total = sumUsage(beneath.counted)
  if (hasSameTokens(span, total)) {
    // The outer report may know more about the same calls.
    const cachedTokens = total.cachedTokens ?? span.cachedTokens
    const costUsd = total.model === null ? span.costUsd : total.costUsd
    return { ...total, cachedTokens, costUsd }
  }
  const repeated = [sumUsage(beneath.direct), ...beneath.reported]
  return repeated.some((usage) => hasSameTokens(span, usage)) ? total : sumUsage([span, total])
}

/** Each span and its nearest ancestor with usage, every ancestor before its descendants. */
function nestReports(spans: readonly UsageNode[]): [UsageNode, UsageNode | undefined][] {
  const ids = new Set<string | null>(spans.map((span) => span.id))
  const children = groupBy(spans, ({ parentId }) => (ids.has(parentId) ? parentId : null))
  const walk: [UsageNode, UsageNode | undefined][] = []
  const visit = (id: string | null, reporter?: UsageNode): void => {
    for (const child of children.get(id) ?? []) walk.push([child, reporter])
    children.delete(id)
  }
  visit(null)
  for (const [span, reporter] of walk) visit(span.id, isReported(span) ? span : reporter)
  return walk
}

/** A model answered, and neither its span nor one above or beneath that has the tokens. */
function hasUncountedCall(nested: [UsageNode, UsageNode | undefined][]): boolean {
  const aboveReports = new Set<string | null>()
  for (const [span, reporter] of nested.toReversed()) {
    if (isReported(span) || aboveReports.has(span.id)) aboveReports.add(span.parentId)
    else if (!reporter && span.type === "llm" && span.model !== null && !span.hasError) return true
  }
  return false
}

/** The usage of a tree of spans in start order, with each model call counted once. */
export function countUsage(spans: readonly UsageNode[]): Usage {
  const model = spans.find((span) => span.model !== null)?.model ?? null
  if (!spans.some(isReported)) return { ...NO_USAGE, model }
  const beneath = new Map<UsageNode | undefined, DescendantUsage>()
  const nested = nestReports(spans)
  for (const [span, reporter] of nested.filter(([each]) => isReported(each)).reverse()) {
    const own = beneath.get(span)
    const above = beneath.get(reporter) ?? { reported: [], counted: [], direct: [] }
    beneath.set(reporter, above)
    above.reported.push(span)
    above.counted.push(own ? addUnlessRepeated(span, own) : span)
    if (span.parentId === reporter?.id) above.direct.push(span)
  }
  const total = sumUsage(beneath.get(undefined)?.counted ?? [])
  return { ...total, model, costUsd: hasUncountedCall(nested) ? null : total.costUsd }
}
