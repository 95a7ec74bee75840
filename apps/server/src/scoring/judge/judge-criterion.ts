import { verdictConfidence } from "@bitfab/api/contract"
import { z } from "zod"
import { JudgeError } from "../../base/judge/judge-error"
import { excerpt } from "../../base/lib/text-window"
import type { Scope } from "../../base/scope"
import { findTarget, NEVER_RAN, wasSeededWithoutRunning } from "../checks/loaded-trace"
import type { Judgement } from "../verdicts/judgement"
import { type Criterion, loadWholeTrace } from "./criterion"
import { JUDGE_CLAIM } from "./instructions"
import { citedQuotes, toJustification, verifyQuotes } from "./quotes"
import { traceExcerpt } from "./trace-excerpt"

const MAX_REASONING_CHARS = 5000

// Reasoning and evidence come first, so that the model writes them before it commits itself.
const answer = z.object({
  reasoning: z.string(),
  evidence: citedQuotes,
  verdict: z.enum(["pass", "fail", "abstained"]),
  confidence: verdictConfidence,
})

interface JudgeRequest {
  traceId: string
  claim: Criterion
  /** Defaults to the first configured model. */
  model?: string | null
  signal?: AbortSignal
}

/** Asks the judge whether a trace meets a criterion. Rejects with a `JudgeError` if it cannot say. */
export async function judgeCriterion(
  scope: Scope,
  { traceId, claim, model, signal }: JudgeRequest,
): Promise<Judgement> {
  const loaded = await loadWholeTrace(scope, traceId)
  if (wasSeededWithoutRunning(loaded)) return NEVER_RAN
  const target = findTarget(loaded, claim.target ?? null)
  if (target.skip) return target.skip

  const { trace, cutNote } = await traceExcerpt(scope, loaded, target.span)
  const { reasoning, evidence, verdict, confidence } = await scope.judge.ask({
    name: "verdict",
    instructions: JUDGE_CLAIM,
    data: { trace, claim, targetSpanId: target.span.id },
    answer,
    model,
    signal,
  })
  const quotes = verifyQuotes(loaded.spans, evidence)
  // A fail needs no evidence, but if it cites any, at least one quote must be real.
  const needsQuote = verdict === "pass" || (verdict === "fail" && evidence.length > 0)
  if (needsQuote && quotes.length === 0) {
    throw new JudgeError(`The judge answered "${verdict}" but cited nothing that is in the trace.`)
  }
  const annotation = [excerpt(reasoning, MAX_REASONING_CHARS), cutNote].filter(Boolean).join(" ")
  const judgeModel = model ?? scope.judge.models[0]
  return { outcome: verdict, annotation, evidence: toJustification(quotes), confidence, judgeModel }
}
