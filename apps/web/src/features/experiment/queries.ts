import type {
  ComparisonResult,
  ExperimentOverview,
  ExperimentSummary,
  ExperimentTracePage,
  ListExperimentTracesParams,
  NotComparedReason,
} from "@bitfab/api"
import type { UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query"
import { usePages, useRead } from "../../api/hooks"
import { keyIn, type UrlState, useUrlState } from "../../lib/url-state"
import { RESULTS } from "./labels"

/** Few enough that the rest of the page is within reach. */
const FIRST_TRACES = 12
const NOTABLE = (Object.keys(RESULTS) as ComparisonResult[]).filter(
  (name) => name !== "still-passing",
)

/** The lists of traces that are not chosen by result. */
const VIEWS = {
  all: {},
  "acts-differently": { actsDifferently: true },
  lost: { againstBaseline: "lost" },
  gained: { againstBaseline: "gained" },
  "found-regressed": { finding: "regressed" },
  "found-undecided": { finding: "undecided" },
  "found-fixed": { finding: "fixed" },
  "found-same-on-base": { finding: "same-on-base" },
  "found-flaky": { finding: "flaky" },
} satisfies Record<string, ListExperimentTracesParams>

export type TraceChoice = ComparisonResult | keyof typeof VIEWS

/** Whether results are on their way now. */
export function isLive({ experiment, account }: ExperimentSummary): boolean {
  return (experiment.status === "pending" && !experiment.resumable) || account.judging
}

/** The part of the address that is kept between an experiment and its traces. */
export function listState({ baseline, class: choice, reason }: UrlState): UrlState {
  return { baseline, class: choice, reason }
}

export function useTraceChoice(): TraceChoice | undefined {
  const [state] = useUrlState()
  return keyIn(VIEWS, state.class) ?? keyIn(RESULTS, state.class)
}

/** If the address names no list, what still passes is left out. */
function useTraceFilters(): ListExperimentTracesParams {
  const [state] = useUrlState()
  const baselineExperimentId = state.baseline
  if (state.reason) return { baselineExperimentId, reason: state.reason as NotComparedReason }
  const view = keyIn(VIEWS, state.class)
  if (view) return { baselineExperimentId, ...VIEWS[view] }
  const result = keyIn(RESULTS, state.class)
  return { baselineExperimentId, results: result ? [result] : NOTABLE }
}

/** The results with the first traces, in one request. */
export function useOverview(experimentId: string): UseQueryResult<ExperimentOverview> {
  return useRead(
    "GET /experiments/:experimentId/overview",
    { experimentId, ...useTraceFilters(), traceLimit: FIRST_TRACES },
    { follow: true, pollWhile: isLive, keepPrevious: true },
  )
}

export function useExperimentTraces(
  experimentId: string,
  { enabled = true, follow = false } = {},
): UseInfiniteQueryResult<ExperimentTracePage[]> {
  return usePages(
    "GET /experiments/:experimentId/traces",
    { experimentId, ...useTraceFilters(), limit: 100 },
    { enabled, follow },
  )
}
