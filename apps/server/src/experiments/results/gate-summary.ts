import type { GateSummary } from "@bitfab/api/contract"
import type { Scope } from "../../base/scope"
import { countItems } from "../replay/replay-status"
import { type Attempt, hasNoResult } from "./attempts"
import { asVerdict } from "./classify"
import { loadDetails } from "./load-details"
import { type ComparisonRequest, loadComparedResults } from "./load-results"
import { isOutstanding } from "./marks"
import { fidelityOf, presentAttempt, presentCriterion, presentLabel } from "./present"
import { tally, totalsOf } from "./rollup"
import type { CriterionOutcome, TraceResult } from "./trace-results"

interface Sample<Item> {
  count: number
  items: Item[]
}

interface Finding<Subject> {
  trace: TraceResult
  subject: Subject
}

type Lists = Pick<GateSummary, "regressed" | "withoutBaseline" | "awaiting" | "errored" | "missed">

function find<Subject>(
  traces: TraceResult[],
  limit: number,
  subjectsOf: (trace: TraceResult) => Subject[],
): Sample<Finding<Subject>> {
  const all = traces.flatMap((trace) => subjectsOf(trace).map((subject) => ({ trace, subject })))
  return { count: all.length, items: all.slice(0, limit) }
}

function mapSample<From, To>({ count, items }: Sample<From>, map: (item: From) => To): Sample<To> {
  return { count, items: items.map(map) }
}

async function listFindings(
  scope: Scope,
  experimentId: string,
  traces: TraceResult[],
  limit: number,
): Promise<Lists> {
  const criteria = (
    test: (result: CriterionOutcome) => unknown,
  ): Sample<Finding<CriterionOutcome>> =>
    find(traces, limit, (trace) => trace.criteria.filter(test))
  const attempts = (test: (attempt: Attempt) => boolean): Sample<Finding<Attempt>> =>
    find(traces, limit, (trace) => trace.attempts.filter(test))
  const regressed = criteria((result) => result.class === "regressed")
  const withoutBaseline = criteria(
    (result) => result.class === "original-no-verdict" && asVerdict(result.outcome),
  )
  const awaiting = criteria(({ marks }) => marks.some(isOutstanding))
  const errored = attempts((attempt) => attempt.ending === "threw" || hasNoResult(attempt))
  const missed = attempts((attempt) => attempt.ending === "missed")

  const tracesOf = (...samples: Sample<Finding<unknown>>[]): TraceResult[] =>
    samples.flatMap(({ items }) => items.map(({ trace }) => trace))
  const details = await loadDetails(
    scope,
    experimentId,
    tracesOf(regressed, withoutBaseline, awaiting, errored, missed),
  )
  const ofMisses = await loadDetails(scope, experimentId, tracesOf(missed), { withFidelity: true })
  const showCriterion = ({
    trace,
    subject,
  }: Finding<CriterionOutcome>): Lists["regressed"]["items"][number] => ({
    trace: presentLabel(trace, details),
    criterion: presentCriterion(subject),
  })
  const showAttempt = ({
    trace,
    subject,
  }: Finding<Attempt>): Lists["errored"]["items"][number] => ({
    trace: presentLabel(trace, details),
    attempt: presentAttempt(trace, subject, details),
  })
  return {
    regressed: mapSample(regressed, showCriterion),
    withoutBaseline: mapSample(withoutBaseline, showCriterion),
    awaiting: mapSample(awaiting, (finding) => ({
      ...showCriterion(finding),
      reason: finding.subject.marks.find(isOutstanding)?.reason ?? "",
    })),
    errored: mapSample(errored, showAttempt),
    missed: mapSample(missed, (finding) => ({
      ...showAttempt(finding),
      misses:
        fidelityOf(finding.subject, ofMisses)?.misses.map(({ input: _input, ...miss }) => miss) ??
        [],
    })),
  }
}

export async function readGateSummary(
  scope: Scope,
  request: ComparisonRequest & { limit: number },
): Promise<GateSummary> {
  const { rows, traces, comparison } = await loadComparedResults(scope, request)
  const { experiment } = rows
  return {
    experimentId: experiment.id,
    status: experiment.status,
    totals: totalsOf(traces, rows.beingJudged),
    verdicts: tally(traces.flatMap((trace) => trace.criteria)),
    // This also covers a baseline experiment, whose rows were loaded together with these.
    judging: rows.beingJudged.size > 0,
    unfinishedAttempts: (await countItems(scope, experiment)).remainingAttempts,
    comparison,
    ...(await listFindings(scope, experiment.id, traces, request.limit)),
  }
}
