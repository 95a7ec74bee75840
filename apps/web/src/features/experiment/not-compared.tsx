import type { ExperimentOverview, ExplainedReason } from "@bitfab/api"
import { describeNotCompared } from "@bitfab/api/internal"
import type { ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import { Button } from "../../ui/button"
import { Notice } from "../../ui/notice"
import { Section } from "../../ui/page"
import { TraceListLink } from "./trace-list-link"

function JudgeNow({ experimentId }: { experimentId: string }): ReactNode {
  const judge = useWrite("POST /experiments/:experimentId/judge")
  return (
    <Button disabled={judge.isPending} onClick={() => judge.mutate({ experimentId })}>
      Judge now
    </Button>
  )
}

interface ReasonNoticeProps {
  experimentId: string
  title: string
  gap: ExplainedReason
  /** Its verdicts are on their way, so there is nothing to ask for. */
  isBeingJudged?: boolean
  children?: ReactNode
}

export function ReasonNotice(props: ReasonNoticeProps): ReactNode {
  const { experimentId, title, gap, isBeingJudged, children } = props
  const action = gap.canJudge && !isBeingJudged && <JudgeNow experimentId={experimentId} />
  return (
    <Notice tone="warn" title={title} action={action}>
      {gap.message} {gap.nextStep} {children}
    </Notice>
  )
}

export function NotCompared({ overview }: { overview: ExperimentOverview }): ReactNode {
  const { experiment, account } = overview
  // While the run goes on, what has not run yet is only its progress.
  const isRunning = experiment.status === "pending"
  const gaps = account.notCompared.filter(({ reason }) => !isRunning || reason !== "never-ran")
  if (gaps.length === 0) return null
  return (
    <Section title="Not compared">
      {gaps.map((gap) => (
        <ReasonNotice
          key={gap.reason}
          experimentId={experiment.id}
          title={`${describeNotCompared([gap])}.`}
          gap={gap}
          isBeingJudged={account.judging}
        >
          <TraceListLink list={{ reason: gap.reason }}>List them</TraceListLink>
        </ReasonNotice>
      ))}
    </Section>
  )
}
