import type { ApprovalState, AssertionVerdict, StoredTraceAssertion } from "@bitfab/api"
import { Archive, Pencil } from "lucide-react"
import type { ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import { personName } from "../../lib/format"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { Card } from "../../ui/page"
import { Evidence } from "../verdicts/evidence"
import { GiveVerdict } from "../verdicts/give-verdict"
import { GivenBy, Overruled } from "../verdicts/rulings"
import { VerdictBadge } from "../verdicts/verdict-badge"
import { AssertionDialog } from "./assertion-dialog"
import { APPROVAL_STATES, ApprovalBadge, AssertionFacts } from "./assertion-facts"
import { offerUndo } from "./offer-undo"
import { decide } from "./review-writes"

interface AssertionCardProps {
  /** The trace on screen. On a replay it is not the one that holds the assertion. */
  traceId: string
  assertion: StoredTraceAssertion
  verdict: AssertionVerdict | undefined
}

function Judged({ traceId, verdict }: { traceId: string; verdict: AssertionVerdict }): ReactNode {
  const withheld = verdict.verdictStatus === "skipped" ? "skipped" : "awaiting"
  return (
    <div className="stack-sm">
      <p className="prose">
        <VerdictBadge verdict={verdict.verdict ?? withheld} /> <GivenBy verdict={verdict} />{" "}
        {verdict.outdated && <Badge label="Before the last edit" tone="warn" />}{" "}
        {verdict.annotation ?? verdict.awaitingReason}
      </p>
      <Evidence traceId={traceId} citations={verdict.evidence} />
      <Overruled traceId={traceId} verdict={verdict} />
    </div>
  )
}

function ArchiveDialog({ assertion }: { assertion: StoredTraceAssertion }): ReactNode {
  const archive = useWrite("POST /traces/:traceId/assertions/archive")
  const { traceId, id } = assertion
  return (
    <FormDialog
      trigger={<Button variant="quiet" icon={Archive} aria-label="Archive assertion" />}
      title="Archive this assertion?"
      description={`"${assertion.assertion}" is no longer listed or judged. Its past verdicts stay. This cannot be undone.`}
      submitLabel="Archive"
      isDestructive
      version={assertion.version}
      onSubmit={(_form, version = "") =>
        archive.mutateAsync({ traceId, assertionIds: [id], expectedVersions: { [id]: version } })
      }
    />
  )
}

export function AssertionCard({ traceId, assertion, verdict }: AssertionCardProps): ReactNode {
  const { approvalState, category, assignee } = assertion
  // A replay keeps the wording that it was judged on, whatever has become of the assertion.
  const takesVerdict = approvalState === "approved" || traceId !== assertion.traceId
  const moveTo = (state: ApprovalState) => async (): Promise<void> => {
    const message = `Moved to ${APPROVAL_STATES[state].label}.`
    if (await decide([assertion], state)) offerUndo(message, [assertion])
  }

  return (
    <Card padded>
      <div className="row">
        <h3 className="grow prose">{assertion.assertion}</h3>
        <AssertionDialog
          trigger={<Button variant="quiet" icon={Pencil} aria-label="Edit assertion" />}
          traceId={assertion.traceId}
          saved={assertion}
        />
        <ArchiveDialog assertion={assertion} />
      </div>
      {verdict && <Judged traceId={traceId} verdict={verdict} />}
      <AssertionFacts assertion={assertion} />
      <div className="row-wrap">
        <ApprovalBadge assertion={assertion} />
        {category && <Badge label={category.title} />}
        {assignee && <Badge label={`Assigned to ${personName(assignee)}`} />}
        <div className="row-wrap push">
          {approvalState === "pending" ? (
            <>
              <Button onClick={moveTo("rejected")}>Reject</Button>
              <Button variant="primary" onClick={moveTo("approved")}>
                Approve
              </Button>
            </>
          ) : (
            <Button variant="quiet" onClick={moveTo("pending")}>
              Reopen
            </Button>
          )}
          {verdict && takesVerdict && <GiveVerdict traceId={traceId} present={verdict} />}
        </div>
      </div>
    </Card>
  )
}
