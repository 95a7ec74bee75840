import type { ApprovalState, RouteOutput } from "@bitfab/api"
import clsx from "clsx"
import type { ReactNode } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { Button } from "../../ui/button"
import { PaneBody } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { AssertionDialog } from "../assertions/assertion-dialog"
import { ApprovalBadge, AssertionFacts } from "../assertions/assertion-facts"
import { RoutingFields } from "../assertions/routing-fields"
import { SpanView } from "../spans/span-view"
import { TraceLink } from "../traces/trace-link"
import styles from "./review.module.css"

export type QueuedAssertion = RouteOutput<"GET /assertions">["assertions"][number]

function RootSpan({ traceId }: { traceId: string }): ReactNode {
  const query = useRead("GET /traces/:traceId", { traceId })
  return (
    <Loaded query={query}>
      {({ trace }) => trace.rootSpanId && <SpanView traceId={traceId} spanId={trace.rootSpanId} />}
    </Loaded>
  )
}

interface ReviewItemProps {
  assertion: QueuedAssertion
  decide: (state: ApprovalState) => void
}

export function ReviewItem({ assertion, decide }: ReviewItemProps): ReactNode {
  const { id, traceId, approvalState } = assertion
  const edit = useWrite("POST /traces/:traceId/assertions")
  return (
    <section aria-label="Selected assertion">
      <div className={clsx("row-wrap", styles.decision)}>
        {approvalState !== "approved" && (
          <Button variant="primary" shortcut="A" onClick={() => decide("approved")}>
            Approve
          </Button>
        )}
        {approvalState !== "rejected" && (
          <Button shortcut="R" onClick={() => decide("rejected")}>
            Reject
          </Button>
        )}
        {approvalState !== "pending" && <Button onClick={() => decide("pending")}>Reopen</Button>}
        <AssertionDialog
          trigger={<Button shortcut="E">Edit</Button>}
          traceId={traceId}
          saved={assertion}
        />
        <span className="push row">
          <ApprovalBadge assertion={assertion} />
          <TraceLink traceId={traceId}>Open trace</TraceLink>
        </span>
      </div>
      <PaneBody>
        <h2 className={clsx("prose", styles.wording)}>{assertion.assertion}</h2>
        <AssertionFacts assertion={assertion} />
        <RoutingFields
          // The fields hold what was chosen, so they start again from what was saved or refused.
          key={`${assertion.category_id} ${assertion.assignee?.id} ${edit.isError}`}
          saved={assertion}
          onChange={(change) =>
            edit.mutate({ traceId, assertions: [{ id, ...change }], guidedRewrite: false })
          }
        />
        <hr />
        <RootSpan traceId={traceId} />
      </PaneBody>
    </section>
  )
}
