import type { AssertionCheck, ParsedInput, RulePreview } from "@bitfab/api/contract"
import { splitBySize } from "../../base/db/chunks"
import { selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import { loadCheckedRuns } from "../checks/checked-runs"
import { callsNamed } from "../checks/model-tool-calls"
import type { Judgement } from "../verdicts/judgement"
import { decideRule } from "./decide-rule"

const PREVIEWED_TRACES = 100

function outcomeOf({ outcome, isNotApplicable }: Judgement): keyof RulePreview["counts"] {
  if (isNotApplicable) return "notApplicable"
  return outcome === "pass" || outcome === "fail" ? outcome : "undecided"
}

function spansNamedIn(check: AssertionCheck): string[] {
  const own = "span" in check ? [check.span] : "spans" in check ? check.spans : []
  return check.when ? [...own, ...spansNamedIn(check.when)] : own
}

export async function previewRule(
  scope: Scope,
  { traceFunctionKey, check }: ParsedInput<"POST /graders/preview">,
): Promise<RulePreview> {
  const latest = await selectOwn(scope, "traces", { traceFunctionKey, status: "completed" })
    .selectAll()
    .where("experimentId", "is", null)
    .orderBy("createdAt", "desc")
    .orderBy("id", "desc")
    .limit(PREVIEWED_TRACES)
    .execute()
  const unseen = new Set<string>(latest.length > 0 ? spansNamedIn(check) : [])
  const preview: Omit<RulePreview, "unseenSpans"> = {
    counts: { fail: 0, undecided: 0, pass: 0, notApplicable: 0 },
    traces: [],
  }
  for (const group of splitBySize(latest, (trace) => trace.payloadChars)) {
    for (const run of await loadCheckedRuns(scope, group)) {
      for (const { name } of callsNamed(run.spans, [...unseen])) unseen.delete(name as string)
      const judgement = decideRule(check, run)
      const outcome = outcomeOf(judgement)
      const { id: traceId, name, createdAt } = run.trace
      preview.counts[outcome]++
      preview.traces.push({ traceId, name, createdAt, outcome, reason: judgement.annotation })
    }
  }
  return { ...preview, unseenSpans: [...unseen] }
}
