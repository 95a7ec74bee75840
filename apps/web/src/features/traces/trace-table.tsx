import type { TraceListResult, TraceSummary } from "@bitfab/api"
import type { UseInfiniteQueryResult } from "@tanstack/react-query"
import { type ReactNode, useState } from "react"
import { formatCompact, formatCost, formatDuration, plural, shortId } from "../../lib/format"
import { plainPreview } from "../../lib/json"
import { toggled } from "../../lib/toggled"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { Checkbox } from "../../ui/fields"
import { PagedTable } from "../../ui/paged-table"
import { type Column, RowLink } from "../../ui/table"
import { Time } from "../../ui/time"
import { VerdictBadge } from "../verdicts/verdict-badge"
import { SearchMatches } from "./search-matches"
import { TraceStatus } from "./trace-status"
import styles from "./trace-table.module.css"

type Row = TraceListResult["traces"][number]

const columns: Column<Row>[] = [
  {
    header: "Trace",
    width: 240,
    cell: (trace) => (
      <>
        <RowLink to="/traces/$traceId" params={{ traceId: trace.id }}>
          {trace.name ?? shortId(trace.id)}
        </RowLink>
        <div className="row small muted">
          <span className="truncate">
            {trace.name === trace.traceFunctionKey ? shortId(trace.id) : trace.traceFunctionKey}
          </span>
          {trace.originalTraceId && <Badge label="Replay" />}
          <TraceStatus trace={trace} />
          {trace.status === "completed" && !trace.replayable && (
            <Badge label="Not replayable" title={trace.unreplayableReason ?? undefined} />
          )}
        </div>
      </>
    ),
  },
  {
    header: "Input and output",
    cell: ({ id, inputPreview, outputPreview, matches, failedGraders }) => (
      <>
        <div className="truncate">{plainPreview(inputPreview)}</div>
        <div className="truncate small muted">{plainPreview(outputPreview)}</div>
        {failedGraders.length > 0 && (
          <div className="row-wrap">
            {failedGraders.map(({ id, name }) => (
              <Badge key={id} label={`Fails ${name}`} tone="bad" />
            ))}
          </div>
        )}
        <SearchMatches traceId={id} matches={matches} />
      </>
    ),
  },
  {
    header: "Verdict",
    width: 96,
    cell: ({ verdict }) => verdict && <VerdictBadge verdict={verdict} />,
  },
  { header: "Tokens", width: 64, align: "end", cell: ({ tokens }) => formatCompact(tokens?.total) },
  { header: "Cost", width: 88, align: "end", cell: ({ costUsd }) => formatCost(costUsd) },
  { header: "Duration", width: 80, align: "end", cell: (row) => formatDuration(row.durationMs) },
  { header: "Recorded", width: 104, align: "end", cell: (row) => <Time value={row.createdAt} /> },
]

interface TraceTableProps {
  query: UseInfiniteQueryResult<TraceListResult[]>
  empty: ReactNode
  /** What can be done with the ticked traces. */
  actions: (selected: TraceSummary[]) => ReactNode
}

export function TraceTable({ query, empty, actions }: TraceTableProps): ReactNode {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set())
  const traces = query.data?.flatMap((page) => page.traces) ?? []
  // A ticked trace is left alone while a filter hides it, or a new search has yet to answer.
  const selected = query.isPlaceholderData ? [] : traces.filter(({ id }) => ticked.has(id))
  const isAll = selected.length === traces.length

  const tickBox: Column<Row> = {
    header: "Select",
    width: 28,
    headerCell: (
      <Checkbox
        label="Select all loaded traces"
        isLabelHidden
        checked={isAll}
        onChange={() => setTicked(new Set(isAll ? [] : traces.map(({ id }) => id)))}
      />
    ),
    cell: ({ id, name }) => (
      <Checkbox
        label={`Select ${name ?? id}`}
        isLabelHidden
        checked={ticked.has(id)}
        onChange={() => setTicked(toggled(ticked, id))}
      />
    ),
  }
  return (
    <>
      <PagedTable
        label="Traces"
        query={query}
        rowsOf={(page) => page.traces}
        rowKey={({ id }) => id}
        columns={[tickBox, ...columns]}
        empty={empty}
      />
      {selected.length > 0 && (
        <div className={styles.selection}>
          <strong role="status">{plural(selected.length, "trace")} selected</strong>
          {isAll && query.hasNextPage && <span className="muted">More are not loaded</span>}
          {actions(selected)}
          <Button variant="quiet" onClick={() => setTicked(new Set())}>
            Clear
          </Button>
        </div>
      )}
    </>
  )
}
