import type { Experiment, ExperimentOverview, ExperimentTrace } from "@bitfab/api"
import { describeGaps, describeNotCompared, describeTurn } from "@bitfab/api/internal"
import { type ReactNode, useState } from "react"
import { plainPreview } from "../../lib/json"
import { useUrlState } from "../../lib/url-state"
import { Badge } from "../../ui/badge"
import { Choices, countedChoices } from "../../ui/choices"
import { LoadMore, MoreButton } from "../../ui/load-more"
import { Section } from "../../ui/page"
import { Empty, Outgoing } from "../../ui/states"
import { type Column, RowLink, Table } from "../../ui/table"
import { LevelBadge } from "./badges"
import { FINDINGS, RESULTS, resultBadge, tellingAttempt, traceTitle } from "./labels"
import { listState, type TraceChoice, useExperimentTraces, useTraceChoice } from "./queries"
import { TRACES_ANCHOR } from "./trace-list-link"
import { Why } from "./why"

function TraceFilter({
  overview: { account, comparison },
}: {
  overview: ExperimentOverview
}): ReactNode {
  const [{ reason }, update] = useUrlState()
  const chosen = useTraceChoice()
  const gaps = account.notCompared.filter((gap) => gap.reason === reason)
  const choices: { value: TraceChoice | "reason" | undefined; label: string }[] = [
    { value: undefined, label: "Worth a look" },
  ]
  if (comparison.baselineExperimentId) {
    choices.push(
      { value: "lost", label: "Worse than baseline" },
      { value: "gained", label: "Better than baseline" },
    )
  }
  const { findings } = account.against ?? {}
  if (findings) {
    const found = countedChoices(FINDINGS, findings).filter(({ value }) => findings[value] > 0)
    choices.push(...found.map(({ value, label }) => ({ value: `found-${value}` as const, label })))
  }
  const isFinding = (value: string): boolean => findings !== undefined && value in findings
  choices.push(
    ...countedChoices(RESULTS, account.traces).filter(
      ({ value }) => (account.traces[value] > 0 && !isFinding(value)) || value === chosen,
    ),
  )
  if (reason) choices.push({ value: "reason", label: describeNotCompared(gaps) || reason })
  if (account.actions.length > 0)
    choices.push({ value: "acts-differently", label: "Acts differently" })
  choices.push({ value: "all", label: "All" })
  return (
    <Choices
      label="Result"
      value={reason ? "reason" : chosen}
      onChange={(value) => value !== "reason" && update({ class: value, reason: undefined })}
      choices={choices}
    />
  )
}

function ResultCell({ trace }: { trace: ExperimentTrace }): ReactNode {
  return (
    <div className="row-wrap">
      <Badge {...resultBadge(trace)} />
      <LevelBadge attempt={tellingAttempt(trace)} />
    </div>
  )
}

/** Out of the attempts that were planned. One that was not compared has not passed. */
function passedAttempts({ attempts }: ExperimentTrace, planned: number): string {
  const passed = attempts.filter(({ result }) => result === "fixed" || result === "still-passing")
  return `${passed.length} of ${planned}`
}

function emptyTitle({ experiment, account }: ExperimentOverview, isFiltered: boolean): string {
  if (experiment.status === "pending") return "None so far"
  if (account.traces.total === 0) return "No trace was replayed"
  if (isFiltered) return "No trace is in this list"
  return describeGaps(account).join(" ") || "Every trace passed before, and still does"
}

function TraceCell({
  trace,
  experiment,
}: {
  trace: ExperimentTrace
  experiment: Experiment
}): ReactNode {
  const [state] = useUrlState()
  const input = plainPreview(trace.inputPreview)
  // A trace with no name of its own is better known by its input than by its function's name.
  const isNamed = trace.name !== null && trace.name !== experiment.traceFunctionKey
  return (
    <>
      <RowLink
        to="/experiments/$experimentId/traces/$traceId"
        params={{ experimentId: experiment.id, traceId: trace.traceId }}
        search={listState(state)}
      >
        {(!isNamed && input) || traceTitle(trace)}
      </RowLink>
      {trace.turn && <div className="truncate small muted">{describeTurn(trace.turn, String)}</div>}
      <div className="truncate small muted">
        {plainPreview(tellingAttempt(trace)?.outputPreview)}
      </div>
    </>
  )
}

/** The overview's few traces, until the reader asks for the whole list. */
function TraceRows({ overview }: { overview: ExperimentOverview }): ReactNode {
  const { experiment, firstPage } = overview
  const [state] = useUrlState()
  const isFiltered = Boolean(useTraceChoice() ?? state.reason)
  const [wantsAll, setWantsAll] = useState(false)
  const list = useExperimentTraces(experiment.id, {
    enabled: wantsAll,
    follow: true,
  })
  const pages = wantsAll ? list.data : undefined
  const columns: (Column<ExperimentTrace> | false)[] = [
    { header: "Result", width: 132, cell: (trace) => <ResultCell trace={trace} /> },
    {
      header: "Trace, and what its replay returned",
      width: 380,
      cell: (trace) => <TraceCell trace={trace} experiment={experiment} />,
    },
    { header: "Why", cell: (trace) => <Why trace={trace} /> },
    experiment.attempts > 1 && {
      header: "Passed",
      width: 80,
      align: "end",
      cell: (trace) => passedAttempts(trace, experiment.attempts),
    },
  ]
  return (
    <div>
      <Table
        label="Replayed traces"
        rows={pages?.flatMap(({ traces }) => traces) ?? firstPage?.traces ?? []}
        rowKey={({ traceId }) => traceId}
        columns={columns}
        empty={<Empty title={emptyTitle(overview, isFiltered)} />}
      />
      {pages && <LoadMore query={list} />}
      {!pages && firstPage?.hasMore && (
        <MoreButton
          isBusy={list.isFetching}
          error={list.error}
          onClick={() => (wantsAll ? list.refetch() : setWantsAll(true))}
        />
      )}
    </div>
  )
}

interface ExperimentTracesProps {
  overview: ExperimentOverview
  /** The rows are those of the list that was chosen before. */
  isOutgoing: boolean
}

export function ExperimentTraces({ overview, isOutgoing }: ExperimentTracesProps): ReactNode {
  const [state] = useUrlState()
  return (
    <div id={TRACES_ANCHOR}>
      <Section title="Traces" actions={<TraceFilter overview={overview} />}>
        <Outgoing when={isOutgoing}>
          <TraceRows key={JSON.stringify(listState(state))} overview={overview} />
        </Outgoing>
      </Section>
    </div>
  )
}
