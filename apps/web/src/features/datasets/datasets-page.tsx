import type { Dataset } from "@bitfab/api"
import { Database, Plus } from "lucide-react"
import type { ReactNode } from "react"
import { usePages } from "../../api/hooks"
import { formatCount } from "../../lib/format"
import { useUrlState } from "../../lib/url-state"
import { Button } from "../../ui/button"
import { FilterCheckbox } from "../../ui/filters"
import { Page } from "../../ui/page"
import { PagedTable } from "../../ui/paged-table"
import { Empty } from "../../ui/states"
import { type Column, RowLink } from "../../ui/table"
import { Time } from "../../ui/time"
import { FunctionFilter } from "../traces/function-filter"
import { DatasetBadges, DatasetDialog } from "./dataset-dialog"

const columns: Column<Dataset>[] = [
  {
    header: "Dataset",
    cell: (dataset) => (
      <>
        <div className="row">
          <RowLink to="/datasets/$datasetId" params={{ datasetId: dataset.id }}>
            {dataset.name}
          </RowLink>
          <DatasetBadges dataset={dataset} />
        </div>
        <div className="truncate small muted">{dataset.description}</div>
      </>
    ),
  },
  {
    header: "Function",
    width: 180,
    cell: (row) => <div className="truncate">{row.traceFunctionKey}</div>,
  },
  { header: "Traces", width: 80, align: "end", cell: (row) => formatCount(row.traceCount) },
  { header: "Graders", width: 80, align: "end", cell: (row) => formatCount(row.graders.length) },
  { header: "Updated", width: 120, align: "end", cell: (row) => <Time value={row.updatedAt} /> },
]

export function DatasetsPage(): ReactNode {
  const [{ fn, archived }] = useUrlState()
  const query = usePages(
    "GET /datasets",
    { traceFunctionKey: fn, includeArchived: archived === "true", limit: 100 },
    { keepPrevious: true },
  )
  return (
    <Page
      title="Datasets"
      actions={<DatasetDialog trigger={<Button icon={Plus}>New dataset</Button>} />}
    >
      <div className="row">
        <FunctionFilter />
        <FilterCheckbox label="Archived" name="archived" />
      </div>
      <PagedTable
        label="Datasets"
        query={query}
        rowsOf={(page) => page.datasets}
        rowKey={({ id }) => id}
        columns={columns}
        empty={
          <Empty icon={Database} title="No datasets here">
            A dataset is the set of traces that an experiment replays. Tick some in the list of
            traces to start one.
          </Empty>
        }
      />
    </Page>
  )
}
