import type { ExperimentAccount, ExperimentOverview } from "@bitfab/api"
import type { ReactNode } from "react"
import { useRead } from "../../api/hooks"
import { formatCount, plural } from "../../lib/format"
import { Section } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { type Column, Table } from "../../ui/table"
import { MissedCalls } from "./missed-calls"
import { isLive } from "./queries"
import { TraceListLink } from "./trace-list-link"

const columns: Column<ExperimentAccount["actions"][number]>[] = [
  { header: "Tool", cell: ({ name }) => <div className="truncate">{name}</div> },
  { header: "New", width: 56, align: "end", cell: ({ added }) => formatCount(added) },
  { header: "Dropped", width: 72, align: "end", cell: ({ dropped }) => formatCount(dropped) },
  { header: "Traces", width: 72, align: "end", cell: ({ traces }) => formatCount(traces) },
]

function Actions({ actions }: Pick<ExperimentAccount, "actions">): ReactNode {
  const link = <TraceListLink list={{ class: "acts-differently" }}>List the traces</TraceListLink>
  return (
    <Section title="New and dropped actions" actions={link}>
      <Table label="Actions by tool" columns={columns} rows={actions} rowKey={({ name }) => name} />
    </Section>
  )
}

function Misses({ overview }: { overview: ExperimentOverview }): ReactNode {
  const query = useRead(
    "GET /experiments/:experimentId/gate",
    { experimentId: overview.experiment.id },
    { follow: isLive(overview) },
  )
  return (
    <Loaded query={query}>
      {({ missed: { count, items } }) => (
        <MissedCalls
          misses={items.flatMap(({ misses }) => misses)}
          note={`In ${items.length < count ? `the first ${items.length} of ` : ""}${plural(count, "replay")}`}
        />
      )}
    </Loaded>
  )
}

/** What the replays did that their originals did not, which needs no assertion to show. */
export function Departures({ overview }: { overview: ExperimentOverview }): ReactNode {
  const { actions } = overview.account
  const hasMisses = overview.comparison.missedAttempts > 0 || overview.account.levels.diverged > 0
  if (actions.length === 0 && !hasMisses) return null
  return (
    <div className="columns-wide">
      {actions.length > 0 && <Actions actions={actions} />}
      {hasMisses && <Misses overview={overview} />}
    </div>
  )
}
