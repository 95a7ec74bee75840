import type { ApprovalState, RouteOutput } from "@bitfab/api"
import clsx from "clsx"
import type { ReactNode } from "react"
import { useRead } from "../../api/hooks"
import { Button } from "../../ui/button"
import { PaneBody } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { AssertionDialog } from "../assertions/assertion-dialog"
import { ApprovalBadge, AssertionFacts } from "../assertions/assertion-facts"
import type { Routing } from "../assertions/review-writes"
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
  route: (routing: Routing) => Promise<unknown>
}

export function ReviewItem({ assertion, decide, route }: ReviewItemProps): ReactNode {
  const { traceId, approvalState } = assertion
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
        <RoutingFields saved={assertion} save={route} />
        <hr />
        <RootSpan traceId={traceId} />
      </PaneBody>
    </section>
  )
}
