import type { CitedJudgement } from "@bitfab/api"
import type { ReactNode } from "react"
import { Badge } from "../../ui/badge"
import { LongText } from "../../values/long-text"
import { VerdictBadge } from "./verdict-badge"

interface JudgementProps {
  judgement: CitedJudgement
  isCounted: boolean
}

/** A verdict in an experiment, with its reason. A pass that counts for nothing is not green. */
export function Judgement({ judgement, isCounted }: JudgementProps): ReactNode {
  return (
    <p className="prose">
      {judgement.verdict === "pass" && !isCounted ? (
        <Badge label="Pass, not counted" />
      ) : (
        <VerdictBadge verdict={judgement.verdict} />
      )}{" "}
      <LongText text={judgement.reason ?? ""} initialLength={600} />
    </p>
  )
}
