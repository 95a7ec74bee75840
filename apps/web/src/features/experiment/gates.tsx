import type { ExperimentAccount, GateDecision } from "@bitfab/api"
import type { ReactNode } from "react"
import { Badge, type BadgeProps } from "../../ui/badge"
import { Facts } from "../../ui/facts"

const OUTCOMES: Record<GateDecision["outcome"], BadgeProps> = {
  ok: { label: "Passes", tone: "good" },
  failed: { label: "Fails", tone: "bad" },
  couldNotTell: { label: "Cannot tell", tone: "warn" },
}

/** The first reason decides. The others repeat what the page says was not compared. */
function Decision({ outcome, reasons }: GateDecision): ReactNode {
  return (
    <span title={reasons.join(" ")}>
      <Badge {...OUTCOMES[outcome]} /> <span className="muted">{reasons[0]}</span>
    </span>
  )
}

export function Gates({ gates, against }: Pick<ExperimentAccount, "gates" | "against">): ReactNode {
  const facts = {
    "Confirmed gate": against && <Decision {...gates.confirmed} />,
    "Strict gate": <Decision {...gates.strict} />,
    "Significant gate": <Decision {...gates.significant} />,
  }
  return <Facts layout="list" facts={facts} />
}
