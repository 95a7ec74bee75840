import type { Grader } from "@bitfab/api"
import { Plus, Scale } from "lucide-react"
import type { ReactNode } from "react"
import { usePages } from "../../api/hooks"
import { useUrlState } from "../../lib/url-state"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { FilterCheckbox, SearchBox } from "../../ui/filters"
import { Page } from "../../ui/page"
import { PagedTable } from "../../ui/paged-table"
import { Empty } from "../../ui/states"
import { type Column, RowLink } from "../../ui/table"
import { Time } from "../../ui/time"
import { describeCheck } from "../assertions/checks"
import { FunctionFilter } from "../traces/function-filter"
import { GraderDialog, graderRunner } from "./grader-dialog"

const columns: Column<Grader>[] = [
  {
    header: "Grader",
    cell: ({ id, name, status, evaluationFocus, check, live }) => (
      <>
        <div className="row">
          <RowLink to="/graders/$graderId" params={{ graderId: id }}>
            {name}
          </RowLink>
          {status === "archived" && <Badge label="Archived" />}
          {status === "active" && live && <Badge label="Live" tone="accent" />}
        </div>
        <div className="truncate small muted">{check ? describeCheck(check) : evaluationFocus}</div>
      </>
    ),
  },
  {
    header: "Function",
    width: 180,
    cell: (row) => <div className="truncate">{row.traceFunctionKey}</div>,
  },
  {
    header: "Run by",
    width: 160,
    cell: (row) => <div className="truncate">{graderRunner(row)}</div>,
  },
  { header: "Updated", width: 120, align: "end", cell: (row) => <Time value={row.updatedAt} /> },
]

export function GradersPage(): ReactNode {
  const [{ fn, q, archived }, update] = useUrlState()
  const query = usePages(
    "GET /graders",
    { traceFunctionKey: fn, searchQuery: q, includeArchived: archived === "true", limit: 50 },
    { keepPrevious: true },
  )
  return (
    <Page
      title="Graders"
      actions={
        <>
          <GraderDialog isRule trigger={<Button icon={Plus}>New rule</Button>} />
          <GraderDialog trigger={<Button icon={Plus}>New grader</Button>} />
        </>
      }
    >
      <div className="row-wrap">
        <SearchBox label="Search graders" value={q} onChange={(text) => update({ q: text })} />
        <FunctionFilter />
        <FilterCheckbox label="Archived" name="archived" />
      </div>
      <PagedTable
        label="Graders"
        query={query}
        rowsOf={(page) => page.graders}
        rowKey={({ id }) => id}
        columns={columns}
        empty={
          <Empty icon={Scale} title="No graders here">
            A grader asks one question of every trace in a dataset, where an assertion is about a
            single trace. A rule is a grader that needs no model, and applies to a whole function.
          </Empty>
        }
      />
    </Page>
  )
}
