import type { ExperimentAccount } from "@bitfab/api"
import { describeNotCompared, describeProgress } from "@bitfab/api/internal"
import type { ReactNode } from "react"

/** What a pass rate leaves out. Empty when it leaves out nothing. */
export function describeGaps(account: ExperimentAccount): string {
  const reasons = describeNotCompared(account.notCompared)
  const gaps = [
    reasons && `Not compared: ${reasons}.`,
    account.cutShort && `Cut short: ${describeProgress(account)}.`,
  ]
  return gaps.filter(Boolean).join(" ")
}

/** Stands beside every pass rate. */
export function Gaps({ account }: { account: ExperimentAccount }): ReactNode {
  const gaps = describeGaps(account)
  return (
    gaps && (
      <p className="toned" data-tone="warn">
        {gaps}
      </p>
    )
  )
}
