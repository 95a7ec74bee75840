import type { SearchMatch } from "@bitfab/api"
import type { ReactNode } from "react"
import { positioned } from "../../lib/positioned"
import { TraceLink } from "./trace-link"
import styles from "./trace-table.module.css"

const MAX_SHOWN = 3

interface SearchMatchesProps {
  traceId: string
  matches: SearchMatch[]
}

/** Where a search's keywords are in a trace. A place in a span links to it. */
export function SearchMatches({ traceId, matches }: SearchMatchesProps): ReactNode {
  return positioned(matches.slice(0, MAX_SHOWN)).map(([key, match]) => (
    <p key={key} className="small muted prose">
      {match.spanId ? (
        <TraceLink traceId={traceId} spanId={match.spanId}>
          {match.spanName} {match.field}
        </TraceLink>
      ) : (
        `Its ${match.field}`
      )}
      {": "}
      {match.before}
      <mark className={styles.match}>{match.text}</mark>
      {match.after}
    </p>
  ))
}
