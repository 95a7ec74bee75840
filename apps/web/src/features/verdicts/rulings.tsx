import type { VerdictRulings } from "@bitfab/api"
import type { ReactNode } from "react"
import { personName } from "../../lib/format"
import { positioned } from "../../lib/positioned"
import { Badge } from "../../ui/badge"
import { LongText } from "../../values/long-text"
import { Evidence } from "./evidence"
import { VerdictBadge } from "./verdict-badge"

type Given = Pick<VerdictRulings, "by"> & { source: string }

/** Names the person who gave a verdict. An automatic one has no badge. */
export function GivenBy({ verdict: { source, by } }: { verdict: Given }): ReactNode {
  return source === "human" && <Badge label={`By ${by ? personName(by) : "a person"}`} />
}

/** The verdicts that a person's has replaced, each with its reason and evidence. */
export function Overruled({
  traceId,
  verdict,
}: {
  traceId: string
  verdict: VerdictRulings
}): ReactNode {
  if (verdict.overruled.length === 0) return null
  return (
    <ul className="stack-sm small" aria-label="Overruled verdicts">
      {positioned(verdict.overruled).map(([key, earlier]) => (
        <li key={key} className="stack-sm">
          <p className="prose muted">
            Overruled: <VerdictBadge verdict={earlier.verdict} /> <GivenBy verdict={earlier} />{" "}
            <LongText text={earlier.annotation ?? ""} initialLength={400} />
          </p>
          <Evidence traceId={traceId} citations={earlier.evidence} />
        </li>
      ))}
    </ul>
  )
}
