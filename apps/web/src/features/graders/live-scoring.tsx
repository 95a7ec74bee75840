import type { Grader } from "@bitfab/api"
import { Link } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { useRead } from "../../api/hooks"
import { formatCount, plural } from "../../lib/format"
import { Facts } from "../../ui/facts"
import { Notice } from "../../ui/notice"
import { Card, Section } from "../../ui/page"
import { LongText } from "../../values/long-text"
import { toPercent } from "./live-fields"

interface LiveScoringProps {
  graderId: string
  live: NonNullable<Grader["live"]>
}

export function LiveScoring({ graderId, live }: LiveScoringProps): ReactNode {
  const status = useRead("GET /graders/:graderId/live", { graderId }, { follow: true }).data
  const { today, dataset, webhook } = status ?? {}
  const facts = {
    Scores: `${toPercent(live.sampleRate)}% of production traces`,
    "Sent to the judge today (UTC)":
      today && `${formatCount(today.sent)} of at most ${formatCount(today.cap)}`,
    "Adds failures to": dataset && (
      <Link className="link" to="/datasets/$datasetId" params={{ datasetId: dataset.id }}>
        {dataset.name}
      </Link>
    ),
    Webhook: webhook
      ? `${plural(webhook.undelivered, "failure")} waiting to be posted`
      : status && "The operator has set none",
  }
  return (
    <Section title="Live scoring">
      {today && today.errors > 0 && (
        <Notice
          tone="bad"
          title={`The judge gave no verdict on ${plural(today.errors, "trace")} today.`}
        >
          <LongText text={today.lastError ?? ""} initialLength={400} />
        </Notice>
      )}
      {today && today.overCap > 0 && (
        <Notice tone="warn">
          The daily cap left {plural(today.overCap, "trace")} unscored today.
          {today.errors < today.sent && " Lower its share to spread the judging over the day."}
        </Notice>
      )}
      {dataset?.stopped && (
        <Notice tone="warn" title="Its dataset takes no more failures.">
          {dataset.stopped}
        </Notice>
      )}
      <Card padded>
        <Facts layout="list" facts={facts} />
      </Card>
    </Section>
  )
}
