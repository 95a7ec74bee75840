import type { ExperimentAccount } from "@bitfab/api"
import { describeGaps } from "@bitfab/api/internal"
import type { ReactNode } from "react"

/** Stands beside every pass rate. */
export function Gaps({ account }: { account: ExperimentAccount }): ReactNode {
  const gaps = describeGaps(account).join(" ")
  return (
    gaps && (
      <p className="toned" data-tone="warn">
        {gaps}
      </p>
    )
  )
}
