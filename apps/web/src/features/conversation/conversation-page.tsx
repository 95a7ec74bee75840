import type { ConversationTurn } from "@bitfab/api"
import type { Message } from "@bitfab/core/model"
import { Link } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { usePages } from "../../api/hooks"
import { formatCount, formatDuration, formatMoment, plural } from "../../lib/format"
import { useUrlState } from "../../lib/url-state"
import { LoadMore } from "../../ui/load-more"
import { Card, Page, Section } from "../../ui/page"
import { Empty, Loaded } from "../../ui/states"
import { Messages, Speech } from "../../values/conversation/conversation-view"
import { LongText } from "../../values/long-text"
import { spanName } from "../spans/span-rows"
import { TraceLink } from "../traces/trace-link"
import { TraceStatus } from "../traces/trace-status"
import styles from "./conversation-page.module.css"

function Calls({ turn: { trace, calls, callCount } }: { turn: ConversationTurn }): ReactNode {
  return (
    <Speech speaker="tools">
      <div className="row-wrap">
        {calls.map((call) => (
          <TraceLink key={call.spanId} traceId={trace.id} spanId={call.spanId}>
            <code className="prose">
              {spanName(call)}
              {call.hasError && " (threw)"}
            </code>
          </TraceLink>
        ))}
        {callCount > calls.length && `and ${formatCount(callCount - calls.length)} more`}
      </div>
    </Speech>
  )
}

function Turn({ turn, number }: { turn: ConversationTurn; number: number }): ReactNode {
  const { trace, asked, answered, callCount, error } = turn
  const actions = (
    <>
      <TraceStatus trace={trace} />
      <TraceLink traceId={trace.id}>Open trace</TraceLink>
    </>
  )
  const note = `${formatMoment(trace.startedAt ?? trace.createdAt)} · ${formatDuration(trace.durationMs)}`
  const isBlank = asked.length + answered.length + callCount === 0 && !error
  return (
    <Section title={`Turn ${number}`} note={note} actions={actions}>
      <Card>
        <Messages messages={asked as Message[]} />
        {callCount > 0 && <Calls turn={turn} />}
        <Messages messages={answered as Message[]} />
        {error && (
          <Speech speaker="error">
            <p className="prose">
              <LongText text={error} />
            </p>
          </Speech>
        )}
        {isBlank && <Empty title="Nothing was recorded for this turn" />}
      </Card>
    </Section>
  )
}

function Session({ sessionId }: { sessionId: string }): ReactNode {
  const query = usePages(
    "GET /traces/conversation",
    { sessionId },
    { pollWhile: (pages) => pages.at(-1)?.turns.at(-1)?.trace.status === "pending" },
  )
  const total = query.data?.[0]?.total
  return (
    <Page
      title={sessionId}
      parent={<Link to="/traces">Traces</Link>}
      summary={total !== undefined && `A session of ${plural(total, "turn")}`}
      actions={
        <Link className="link" to="/traces" search={{ session: sessionId }}>
          List its traces
        </Link>
      }
    >
      <Loaded query={query}>
        {(pages) => (
          <div className={styles.turns}>
            {total === 0 && <Empty title="No trace has this session" />}
            {pages
              .flatMap((page) => page.turns)
              .map((turn, at) => (
                <Turn key={turn.trace.id} turn={turn} number={at + 1} />
              ))}
            <LoadMore query={query} />
          </div>
        )}
      </Loaded>
    </Page>
  )
}

export function ConversationPage(): ReactNode {
  const [{ session }] = useUrlState()
  return session ? <Session sessionId={session} /> : <Empty title="This link names no session" />
}
