import type { ReactNode } from "react"
import { Badge } from "../../ui/badge"
import { LevelBadge } from "../experiment/badges"
import { RESULTS } from "../experiment/labels"
import { useExperimentTrace } from "./attempt"

/** A replay's result comes from its experiment: a check that passes on a crash counts for nothing. */
export function ReplayBadges(ids: Record<"experimentId" | "traceId", string>): ReactNode {
  const trace = useExperimentTrace(ids).data?.trace
  const attempt = trace?.attempts.find(({ traceId }) => traceId === ids.traceId)
  if (!attempt) return null
  const gap = trace?.notCompared.find(({ reason }) => reason === attempt.notComparedReason)
  const explained = gap && {
    label: `Not compared: ${gap.label}`,
    title: `${gap.message} ${gap.nextStep}`,
  }
  return (
    <>
      <Badge {...RESULTS[attempt.result]} {...explained} />
      <LevelBadge attempt={attempt} />
    </>
  )
}
