import type { AssertionVerdictEvidence } from "@bitfab/api/contract"
import { isRecord, isStub } from "@bitfab/core/integration"
import { z } from "zod"
import { badRequest, HttpError } from "../../base/http/errors"
import { JudgeError, NO_JUDGE } from "../../base/judge/judge-error"
import type { Scope } from "../../base/scope"
import { assertionsOf, noSuchAssertion } from "../assertions/queries"
import { findTarget } from "../checks/loaded-trace"
import { criterionOf, loadTrace } from "./criterion"
import { PROPOSE_EVIDENCE } from "./instructions"
import { citedQuotes, verifyQuotes } from "./quotes"
import { traceExcerpt } from "./trace-excerpt"

type Parameter = AssertionVerdictEvidence["parameters"][number]

const MAX_PARAMETERS = 50

function typeOf(value: unknown): Parameter["type"] {
  if (value === null) return "null"
  if (isStub(value)) return "unknown"
  return Array.isArray(value) ? "array" : (typeof value as Parameter["type"])
}

/** A recording holds no parameter names, so a lone object gives its keys, and the rest are numbered. */
function parametersOf(input: unknown): Parameter[] {
  const args = Array.isArray(input) ? input : input === undefined ? [] : [input]
  const [first] = args
  const named =
    args.length === 1 && isRecord(first)
      ? Object.entries(first)
      : args.map((value, position) => [`arg${position}`, value] as const)
  return named.slice(0, MAX_PARAMETERS).map(([name, value]) => ({ name, type: typeOf(value) }))
}

/** The caller is waiting, so the provider's failure goes to them instead of being retried. */
function toRefusal(error: unknown): never {
  if (!(error instanceof JudgeError)) throw error
  const { message, retryAfterMs } = error
  if (!retryAfterMs) throw new HttpError(502, message)
  throw new HttpError(429, message, { "retry-after": String(Math.ceil(retryAfterMs / 1000)) })
}

export async function proposeEvidence(
  scope: Scope,
  { traceId, assertionId }: { traceId: string; assertionId: string },
): Promise<AssertionVerdictEvidence[]> {
  const loaded = await loadTrace(scope, traceId)
  const assertions = (await assertionsOf(scope, [traceId])).get(traceId)
  const assertion = assertions?.find((each) => each.id === assertionId)
  if (!assertion) throw noSuchAssertion(traceId, assertionId)
  if (scope.judge.models.length === 0) throw badRequest(NO_JUDGE)

  const claim = criterionOf(assertion)
  const target = findTarget(loaded, claim.target ?? null)
  if (target.skip) return []
  const { trace } = await traceExcerpt(scope, loaded, target.span)
  const { evidence } = await scope.judge
    .ask({
      name: "evidence",
      instructions: PROPOSE_EVIDENCE,
      data: { trace, claim },
      answer: z.object({ evidence: citedQuotes }),
    })
    .catch(toRefusal)
  return verifyQuotes(loaded.spans, evidence).map(({ span, field, text }) => ({
    spanId: span.id,
    text,
    sourceField: field,
    spanName: span.name,
    spanType: span.type ?? "custom",
    isMocked: span.mocked,
    parameters: parametersOf(span.input),
  }))
}
