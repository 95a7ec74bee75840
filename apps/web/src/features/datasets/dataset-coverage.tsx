import type { CoverageGroup } from "@bitfab/api"
import { describeCoverage, ENDINGS } from "@bitfab/api/internal"
import { Plus } from "lucide-react"
import { type ReactNode, useState } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { formatCount, plural } from "../../lib/format"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { Notice } from "../../ui/notice"
import { Empty, Loaded } from "../../ui/states"
import { type Column, Table } from "../../ui/table"
import { toast } from "../../ui/toasts"
import { TraceLink } from "../traces/trace-link"

const GROUPS_AT_FIRST = 100

const columns: Column<CoverageGroup>[] = [
  {
    header: "Tools called",
    cell: ({ tools }) => (
      <div className="prose">{tools.join(", ") || <span className="muted">No tool</span>}</div>
    ),
  },
  { header: "Ending", width: 170, cell: ({ ending }) => ENDINGS[ending] },
  { header: "Production", width: 100, align: "end", cell: (row) => formatCount(row.traceCount) },
  {
    header: "In the dataset",
    width: 120,
    align: "end",
    cell: ({ datasetTraceCount: count }) =>
      count > 0 ? formatCount(count) : <Badge label="Missing" tone="warn" />,
  },
  {
    header: "Example",
    width: 100,
    align: "end",
    cell: (row) => <TraceLink traceId={row.suggestedTraceId ?? row.newestTraceId} />,
  },
]

export function DatasetCoverage({ datasetId }: { datasetId: string }): ReactNode {
  const query = useRead("GET /datasets/:datasetId/coverage", { datasetId })
  const add = useWrite("POST /datasets/:datasetId/addSuggestions", ({ addedTraceIds }) =>
    toast(`Added ${plural(addedTraceIds.length, "trace")}.`),
  )
  const [showsAll, setShowsAll] = useState(false)
  return (
    <Loaded query={query}>
      {(coverage) => {
        const { groups, suggestedTraceIds } = coverage
        const [headline = "", ...cautions] = describeCoverage(coverage)
        if (groups.length === 0) return <Empty title={headline} />
        return (
          <>
            <div className="row-wrap">
              <strong role="status">{headline}</strong>
              {suggestedTraceIds.length > 0 && (
                <div className="push">
                  <Button
                    variant="primary"
                    icon={Plus}
                    disabled={add.isPending}
                    onClick={() => add.mutate({ datasetId })}
                  >
                    Add {plural(suggestedTraceIds.length, "suggested trace")}
                  </Button>
                </div>
              )}
            </div>
            {cautions.length > 0 && <Notice tone="warn">{cautions.join(" ")}</Notice>}
            <Table
              label="Groups of production traces"
              columns={columns}
              rows={showsAll ? groups : groups.slice(0, GROUPS_AT_FIRST)}
              rowKey={({ newestTraceId }) => newestTraceId}
            />
            {!showsAll && groups.length > GROUPS_AT_FIRST && (
              <Button onClick={() => setShowsAll(true)}>
                Show all {plural(groups.length, "group")}
              </Button>
            )}
          </>
        )
      }}
    </Loaded>
  )
}
