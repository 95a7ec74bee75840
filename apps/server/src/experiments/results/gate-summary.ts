import type { GateSummary, NotComparedReason } from "@bitfab/api/contract"
import type { Scope } from "../../base/scope"
import { listConfirmed } from "../confirmation/list-confirmed"
import { accountOf } from "./account"
import { loadFidelities } from "./experiment-traces"
import { type Findings, findingsOf, type Tag } from "./findings"
import { type ComparisonRequest, loadComparedTotals, type Totals } from "./load-totals"
import { readComparison } from "./overview"
import { type Presenter, presenterOf } from "./present"
import { whyAwaiting } from "./reasons"
import { replayTotals, tallyOf } from "./rollup"
import { hasTag, listedResults, readResults } from "./stored-results"
import type { TraceResult } from "./trace-result"

const EXAMPLES_PER_REASON = 3

type Example = GateSummary["notCompared"][number]

interface Tagged {
  results: TraceResult[]
  present: Presenter
}

async function firstTagged(scope: Scope, totals: Totals, tag: Tag, limit: number): Promise<Tagged> {
  const query = listedResults(scope, totals.experiment.id).where(hasTag(tag)).limit(limit)
  const results = await readResults(query)
  return { results, present: await presenterOf(scope, totals, results) }
}

function exampleOf(reason: NotComparedReason, result: TraceResult, present: Presenter): Example {
  const { attempts, criteria } = present.trace(result)
  const hasReason = (each: { notComparedReason: string | null }): boolean =>
    each.notComparedReason === reason
  const criterion = criteria.find(hasReason) ?? null
  const side = reason.startsWith("original-") ? criterion?.before : criterion?.after
  const said = side && ["skipped", "error", "awaiting"].includes(side.verdict) ? side.reason : null
  const detail = attempts.find(hasReason)?.error ?? said
  return { reason, trace: present.label(result), criterion, detail }
}

async function listFindings(
  scope: Scope,
  totals: Totals,
  limit: number,
): Promise<Pick<GateSummary, keyof Findings>> {
  async function sample<Name extends keyof Findings, Shown>(
    name: Name,
    show: (present: Presenter, result: TraceResult, found: Findings[Name][number]) => Shown,
  ): Promise<{ count: number; items: (Shown & Pick<Example, "trace">)[] }> {
    const count = totals.counts[`findings/${name}`] ?? 0
    if (count === 0) return { count, items: [] }
    const { results, present } = await firstTagged(scope, totals, name, limit)
    const items = results.flatMap((result) =>
      findingsOf(result)[name].map((found) => ({
        trace: present.label(result),
        ...show(present, result, found as Findings[Name][number]),
      })),
    )
    return { count, items: items.slice(0, limit) }
  }

  const missed = await sample("missed", (present, result, found) => ({
    attempt: present.attempt(result, found),
  }))
  const fidelityOf = await loadFidelities(
    scope,
    totals.experiment.id,
    missed.items.map(({ trace }) => trace.traceId),
  )
  const withMisses = missed.items.map(({ trace, attempt }) => {
    const fidelity = fidelityOf({ originalTraceId: trace.traceId, attempt: attempt.attempt })
    const misses = fidelity?.misses.map(({ input: _input, ...miss }) => miss) ?? []
    return { trace, attempt, misses }
  })
  return {
    regressed: await sample("regressed", (present, _, found) => ({
      criterion: present.criterion(found),
    })),
    withoutBaseline: await sample("withoutBaseline", (present, _, found) => ({
      criterion: present.criterion(found),
    })),
    awaiting: await sample("awaiting", (present, _, found) => ({
      criterion: present.criterion(found),
      reason: found.awaiting?.reason ?? whyAwaiting(totals),
    })),
    errored: await sample("errored", (present, result, found) => ({
      attempt: present.attempt(result, found),
    })),
    missed: { count: missed.count, items: withMisses },
  }
}

export async function readGateSummary(
  scope: Scope,
  request: ComparisonRequest & { limit: number },
): Promise<GateSummary> {
  const totals = await loadComparedTotals(scope, request)
  const account = accountOf(totals)
  const notCompared: Example[] = []
  for (const { reason } of account.notCompared) {
    const { results, present } = await firstTagged(
      scope,
      totals,
      `reason-${reason}`,
      EXAMPLES_PER_REASON,
    )
    notCompared.push(...results.map((result) => exampleOf(reason, result, present)))
  }
  return {
    experimentId: totals.experiment.id,
    status: totals.experiment.status,
    account,
    totals: replayTotals(totals),
    verdicts: tallyOf(totals.counts, "rollup/verdicts"),
    judging: account.judging,
    unfinishedAttempts: account.attempts.planned - account.attempts.finished,
    comparison: await readComparison(scope, totals),
    notCompared,
    findings: await listConfirmed(scope, totals, request.limit),
    ...(await listFindings(scope, totals, request.limit)),
  }
}
