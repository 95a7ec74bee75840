import type { ExperimentTraceDetail } from "@bitfab/api"
import type { UseQueryResult } from "@tanstack/react-query"
import { useRead } from "../../api/hooks"
import { tellingAttempt } from "../experiment/labels"

export type Attempt = ExperimentTraceDetail["attempts"][number]

/** The attempt that the address names, by number or by its own trace id; else the telling one. */
export function chooseAttempt(
  trace: ExperimentTraceDetail,
  named: string | undefined,
  traceId: string,
): Attempt | undefined {
  const { attempts } = trace
  return (
    attempts.find(({ attempt }) => String(attempt) === named) ??
    attempts.find((attempt) => attempt.traceId === traceId) ??
    tellingAttempt(trace)
  )
}

function isUnsettled({ trace }: { trace: ExperimentTraceDetail }): boolean {
  return trace.attempts.some(({ state }) => state === "pending")
}

/** One trace of an experiment, by its original's id or a replay's, kept up to date. */
export function useExperimentTrace(
  ids: Record<"experimentId" | "traceId", string>,
  enabled = true,
): UseQueryResult<{ trace: ExperimentTraceDetail }> {
  const options = { enabled, follow: true, pollWhile: isUnsettled }
  return useRead("GET /experiments/:experimentId/traces/:traceId", ids, options)
}
