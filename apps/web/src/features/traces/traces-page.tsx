import type { RouteOutput, TraceFilters, TraceListResult } from "@bitfab/api"
import { withDashes } from "@bitfab/api/internal"
import { Link } from "@tanstack/react-router"
import { RefreshCw } from "lucide-react"
import { type ReactNode, useMemo } from "react"
import { refreshAll, usePages, useRead } from "../../api/hooks"
import { plural } from "../../lib/format"
import { useUrlState } from "../../lib/url-state"
import { Button } from "../../ui/button"
import { Page } from "../../ui/page"
import { Empty, Loaded } from "../../ui/states"
import { AddAssertion } from "../assertions/add-assertion"
import { AddToDataset } from "../datasets/add-to-dataset"
import { DeleteTraces } from "./delete-traces"
import { FirstTrace } from "./first-trace"
import { filtersOf, TraceFilterBar } from "./trace-filters"
import { TraceLink } from "./trace-link"
import { TraceTable } from "./trace-table"

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i

/** How many traces match. The server is asked only while some are not loaded. */
function Total({ filters, pages }: { filters: TraceFilters; pages: TraceListResult[] }): ReactNode {
  const hasMore = pages.at(-1)?.hasMore === true
  const counted = useRead("POST /traces/count", filters, { enabled: hasMore }).data
  const loaded = pages.flatMap((page) => page.traces).length
  if (!hasMore) return plural(loaded, "trace")
  const total = plural(Math.max(loaded, counted?.total ?? 0), "trace")
  return `${counted?.isExact ? total : `At least ${total}`}, ${loaded.toLocaleString("en")} shown`
}

function NoMatch({ text = "", isUnfinished }: { text?: string; isUnfinished: boolean }): ReactNode {
  if (isUnfinished) {
    return <Empty title="No match among the newest traces">Load more to search older ones.</Empty>
  }
  // A filter may hide the trace, as replays are hidden at first.
  const traceId = withDashes(text)
  const open = UUID.test(traceId) && (
    <TraceLink traceId={traceId}>Open the trace with this id</TraceLink>
  )
  return (
    <Empty title="No trace matches" action={open}>
      A trace must hold every word, id, address and "quoted phrase", each of them whole.
    </Empty>
  )
}

function TraceList(): ReactNode {
  const [state] = useUrlState()
  const filters = useMemo(() => filtersOf(state), [state])
  const query = usePages("POST /traces/list", filters, { keepPrevious: true })
  const pages = query.isPlaceholderData ? undefined : query.data
  return (
    <>
      <TraceFilterBar />
      <div className="row-wrap small">
        <span className="muted" role="status" aria-label="Total">
          {pages ? <Total filters={filters} pages={pages} /> : !query.error && "Searching…"}
        </span>
        {state.session && (
          <Link className="link" to="/conversation" search={{ session: state.session }}>
            Read this session as a conversation
          </Link>
        )}
      </div>
      <TraceTable
        query={query}
        actions={(traces) => (
          <>
            <AddToDataset traces={traces} variant="primary" />
            <AddAssertion traces={traces} />
            <DeleteTraces traces={traces} />
          </>
        )}
        empty={<NoMatch text={state.q} isUnfinished={query.hasNextPage} />}
      />
    </>
  )
}

function isEmpty({ functions }: RouteOutput<"GET /traceFunctions">): boolean {
  return functions.every(({ traceCount }) => traceCount === 0)
}

export function TracesPage(): ReactNode {
  const query = useRead("GET /traceFunctions", {}, { pollWhile: isEmpty })
  const refresh = <Button icon={RefreshCw} aria-label="Refresh" onClick={refreshAll} />
  return (
    <Page title="Traces" actions={refresh}>
      <Loaded query={query}>{(data) => (isEmpty(data) ? <FirstTrace /> : <TraceList />)}</Loaded>
    </Page>
  )
}
