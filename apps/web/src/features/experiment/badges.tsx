import type { AttemptRun, ExperimentSummary } from "@bitfab/api"
import { LEVEL_MEANINGS } from "@bitfab/api/internal"
import type { ReactNode } from "react"
import { Badge } from "../../ui/badge"
import { STATUSES } from "./labels"

/** A run that was marked finished early is never shown as simply completed. */
export function StatusBadge({
  run: { experiment, account },
}: {
  run: ExperimentSummary
}): ReactNode {
  const { status, resumable } = experiment
  if (status === "completed" && account.cutShort) return <Badge label="Cut short" tone="warn" />
  if (status === "pending" && resumable) return <Badge label="Gone quiet" tone="warn" />
  return <Badge {...STATUSES[status]} />
}

/** What an attempt's result rests on. */
export function LevelBadge({ attempt }: { attempt: AttemptRun | undefined }): ReactNode {
  const level = attempt?.fidelityCounts?.level
  if (!level) return null
  const tone = level === "assumed" || level === "diverged" ? "warn" : "neutral"
  return <Badge label={level} tone={tone} title={LEVEL_MEANINGS[level]} />
}
