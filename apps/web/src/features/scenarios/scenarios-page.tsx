import type { ListedScenario } from "@bitfab/api"
import { Clapperboard } from "lucide-react"
import type { ReactNode } from "react"
import { usePages } from "../../api/hooks"
import { keyIn, useUrlState } from "../../lib/url-state"
import { Badge } from "../../ui/badge"
import { Choices, countedChoices } from "../../ui/choices"
import { Page } from "../../ui/page"
import { PagedTable } from "../../ui/paged-table"
import { Empty } from "../../ui/states"
import { type Column, RowLink } from "../../ui/table"
import { Time } from "../../ui/time"
import { FunctionFilter } from "../traces/function-filter"
import { VerdictBadge } from "../verdicts/verdict-badge"
import { QUEUES, STATUSES } from "./labels"

const columns: Column<ListedScenario>[] = [
  {
    header: "Scenario",
    cell: ({ id, name, review }) => (
      <>
        <RowLink to="/scenarios/$scenarioId" params={{ scenarioId: id }} search={true}>
          {name}
        </RowLink>
        <div className="truncate small muted">
          {review.status === "needs_updating" ? review.needsUpdatingNote : review.note}
        </div>
      </>
    ),
  },
  { header: "Status", width: 150, cell: ({ review }) => <Badge {...STATUSES[review.status]} /> },
  {
    header: "Verdict",
    width: 80,
    cell: ({ review: { verdict } }) =>
      verdict !== null && <VerdictBadge verdict={verdict ? "pass" : "fail"} />,
  },
  {
    header: "Function",
    width: 160,
    cell: (row) => <div className="truncate">{row.traceFunctionKey}</div>,
  },
  { header: "Created", width: 120, align: "end", cell: (row) => <Time value={row.createdAt} /> },
]

export function ScenariosPage(): ReactNode {
  const [state, update] = useUrlState()
  const queue = keyIn(QUEUES, state.queue)
  const query = usePages(
    "GET /scenarios",
    { traceFunctionKey: state.fn, queue, limit: 50 },
    { keepPrevious: true },
  )
  return (
    <Page title="Scenarios">
      <div className="row-wrap">
        <Choices
          label="Queue"
          value={queue}
          onChange={(chosen) => update({ queue: chosen })}
          choices={[
            { value: undefined, label: "All" },
            ...countedChoices(QUEUES, query.data?.[0]?.counts),
          ]}
        />
        <FunctionFilter />
      </div>
      <PagedTable
        label="Scenarios"
        query={query}
        rowsOf={(page) => page.scenarios}
        rowKey={({ id }) => id}
        columns={columns}
        empty={
          <Empty icon={Clapperboard} title="No scenarios here">
            A scenario tells a trace as a story: what set it off, what the agent could know, and
            what it did. Make one from a trace's page.
          </Empty>
        }
      />
    </Page>
  )
}
