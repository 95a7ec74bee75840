import type { SearchMatch } from "@bitfab/api"
import { Link } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { positioned } from "../../lib/positioned"
import styles from "./trace-table.module.css"

const MAX_SHOWN = 3

interface SearchMatchesProps {
  traceId: string
  matches: SearchMatch[]
}

/** Where a search's keywords are in a trace, each with a link to that place. */
export function SearchMatches({ traceId, matches }: SearchMatchesProps): ReactNode {
  return positioned(matches.slice(0, MAX_SHOWN)).map(([key, match]) => (
    <p key={key} className="small muted prose">
      <Link
        className="link"
        to="/traces/$traceId"
        params={{ traceId }}
        search={match.spanId ? { span: match.spanId } : { tab: "details" }}
      >
        {match.spanName ?? "Trace"} {match.field}
      </Link>{" "}
      {match.before}
      <mark className={styles.match}>{match.text}</mark>
      {match.after}
    </p>
  ))
}
