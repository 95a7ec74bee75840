import type { ExperimentAccount, ExperimentSummary } from "@bitfab/api"
import type { ReactNode } from "react"
import { formatPercent, plural } from "../../lib/format"
import { Empty } from "../../ui/states"
import { type Column, RowLink, Table } from "../../ui/table"
import { Time } from "../../ui/time"
import { StatusBadge } from "../experiment/badges"
import { Gaps } from "../experiment/gaps"
import { runnerOf, Shas } from "../experiment/git-state"
import { CONCLUSIONS, experimentName, leadingCounts } from "../experiment/labels"
import { countColumn, ResultBar } from "../experiment/tally"

function Result({ account }: Pick<ExperimentSummary, "account">): ReactNode {
  return (
    <>
      <div className="row">
        <span className="figures">{formatPercent(account.passRate)}</span>
        <ResultBar counts={account.traces} />
      </div>
      <div className="small">
        <span className="muted">
          {account.against?.headline ?? CONCLUSIONS[account.conclusion].label}
        </span>
        <Gaps account={account} />
      </div>
    </>
  )
}

const tracesOf = ({ account }: ExperimentSummary): ExperimentAccount["traces"] =>
  leadingCounts(account)

const columns: Column<ExperimentSummary>[] = [
  {
    header: "Experiment",
    cell: ({ experiment, account }) => (
      <>
        <RowLink to="/experiments/$experimentId" params={{ experimentId: experiment.id }}>
          {experimentName(experiment)}
        </RowLink>
        <div className="truncate small muted">
          {[
            experiment.traceFunctionKey,
            experiment.datasetName,
            plural(account.traces.total, "trace"),
          ]
            .filter(Boolean)
            .join(" · ")}
        </div>
      </>
    ),
  },
  { header: "Pass rate", width: 200, cell: ({ account }) => <Result account={account} /> },
  countColumn("regressed", 76, tracesOf),
  countColumn("fixed", 52, tracesOf),
  { header: "Status", width: 116, cell: (run) => <StatusBadge run={run} /> },
  {
    header: "Code",
    width: 184,
    cell: ({ experiment }) => (
      <>
        <div className="truncate">{experiment.gitBranch}</div>
        <div className="small muted">
          <Shas experiment={experiment} />
        </div>
      </>
    ),
  },
  {
    header: "Run",
    width: 140,
    align: "end",
    cell: ({ experiment }) => (
      <>
        <Time value={experiment.createdAt} />
        <div className="truncate small muted">{runnerOf(experiment)}</div>
      </>
    ),
  },
]

export function RunsTable({
  label,
  runs,
}: {
  label: string
  runs: ExperimentSummary[]
}): ReactNode {
  return (
    <Table
      label={label}
      columns={columns}
      rows={runs}
      rowKey={({ experiment }) => experiment.id}
      empty={<Empty title="No experiment matches" />}
    />
  )
}
