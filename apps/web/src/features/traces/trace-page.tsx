import type { TraceDetail } from "@bitfab/api"
import { Link, useNavigate, useParams } from "@tanstack/react-router"
import { Play } from "lucide-react"
import type { ReactNode } from "react"
import { useRead, useRefreshOnChange } from "../../api/hooks"
import { formatCost, formatDuration, formatTokens, shortId } from "../../lib/format"
import { useUrlState } from "../../lib/url-state"
import { Badge } from "../../ui/badge"
import { Facts } from "../../ui/facts"
import { Notice } from "../../ui/notice"
import { Page } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { Tabs } from "../../ui/tabs"
import { Time } from "../../ui/time"
import { ReplayAssertions } from "../assertions/replay-assertions"
import { TraceAssertions } from "../assertions/trace-assertions"
import { AddToDataset } from "../datasets/add-to-dataset"
import { DatasetLinks } from "../datasets/dataset-links"
import { useExperimentTrace } from "../replay-diff/attempt"
import { ReplayBadges } from "../replay-diff/replay-badges"
import { OpenScenario } from "../scenarios/open-scenario"
import { VerdictBadge } from "../verdicts/verdict-badge"
import { DeleteTraces } from "./delete-traces"
import { TraceDetails, TraceGraders } from "./trace-details"
import { TraceLink } from "./trace-link"
import { TraceSpans } from "./trace-spans"
import { TraceStatus } from "./trace-status"

function TraceFacts({ trace }: { trace: TraceDetail }): ReactNode {
  const { id, traceFunctionKey: fn, sessionId: session, experimentId, originalTraceId } = trace
  const facts = {
    Function: fn && (
      <Link className="link" to="/traces" search={{ fn }}>
        {fn}
      </Link>
    ),
    Recorded: <Time value={trace.createdAt} />,
    Duration: formatDuration(trace.durationMs),
    Tokens: formatTokens(trace.tokens),
    Cost: formatCost(trace.costUsd),
    Session: session && (
      <Link className="link" to="/conversation" search={{ session }}>
        {session}
      </Link>
    ),
    Datasets: trace.datasets.length > 0 && <DatasetLinks datasets={trace.datasets} />,
    "Replay of": originalTraceId && <TraceLink traceId={originalTraceId} />,
    Experiment: experimentId && (
      <Link
        className="link"
        to="/experiments/$experimentId/traces/$traceId"
        params={{ experimentId, traceId: id }}
      >
        Compare with the original
      </Link>
    ),
  }
  return <Facts facts={facts} />
}

function TraceBadges({ trace }: { trace: TraceDetail }): ReactNode {
  const { data } = useRead("GET /traces/verdicts", { traceIds: [trace.id] })
  const verdict = data?.verdicts[0]?.verdict
  return (
    <>
      <TraceStatus trace={trace} />
      {trace.experimentId ? (
        <ReplayBadges experimentId={trace.experimentId} traceId={trace.id} />
      ) : (
        verdict && <VerdictBadge verdict={verdict} />
      )}
      {trace.replayable && <Badge label="Replayable" icon={Play} />}
    </>
  )
}

function TraceActions({ trace }: { trace: TraceDetail }): ReactNode {
  const navigate = useNavigate()
  return (
    <>
      {!trace.originalTraceId && (
        <>
          <OpenScenario traceId={trace.id} />
          <AddToDataset traces={[trace]} />
        </>
      )}
      <DeleteTraces traces={[trace]} onDeleted={() => navigate({ to: "/traces" })} />
    </>
  )
}

export function TracePage(): ReactNode {
  const { traceId } = useParams({ from: "/traces/$traceId" })
  const [{ tab }, update] = useUrlState()
  const query = useRead(
    "GET /traces/:traceId",
    { traceId },
    { pollWhile: ({ trace }) => trace.status === "pending" },
  )
  const isRunning = query.data?.trace.status === "pending"
  const outline = useRead(
    "GET /traces/:traceId/outline",
    { traceId },
    { pollWhile: () => isRunning },
  )
  const assertions = useRead("GET /traces/:traceId/assertions", { traceId }).data?.assertions
  const experimentId = query.data?.trace.experimentId ?? ""
  const compared = useExperimentTrace({ experimentId, traceId }, experimentId !== "")
  const asJudged = compared.data?.trace.attempts
    .find((attempt) => attempt.traceId === traceId)
    ?.criteria.filter(({ kind }) => kind === "assertion")
  useRefreshOnChange(query.data?.trace.status)

  return (
    <Loaded query={query}>
      {({ trace }) => (
        <Page
          title={trace.name ?? shortId(trace.id)}
          parent={<Link to="/traces">Traces</Link>}
          badges={<TraceBadges trace={trace} />}
          summary={<TraceFacts trace={trace} />}
          actions={<TraceActions trace={trace} />}
          fillsWindow={!tab}
        >
          {trace.unreplayableReason && (
            <Notice
              tone={isRunning ? "neutral" : "warn"}
              title={`Cannot be replayed${isRunning ? " yet" : ""}.`}
            >
              {trace.unreplayableReason}
            </Notice>
          )}
          <Tabs
            label="Parts of the trace"
            value={tab}
            onChange={(value) => update({ tab: value })}
            tabs={[
              {
                value: "spans",
                label: "Spans",
                count: trace.spanCount,
                content: (
                  <Loaded query={outline}>
                    {({ spans }) => <TraceSpans trace={trace} spans={spans} />}
                  </Loaded>
                ),
              },
              {
                value: "assertions",
                label: "Assertions",
                count: (asJudged ?? assertions)?.length,
                content: (
                  <>
                    {asJudged ? (
                      <ReplayAssertions
                        traceId={trace.id}
                        originalTraceId={trace.originalTraceId}
                        assertions={asJudged}
                      />
                    ) : (
                      !compared.isLoading && (
                        <TraceAssertions
                          traceId={trace.id}
                          originalTraceId={trace.originalTraceId}
                        />
                      )
                    )}
                    <TraceGraders traceId={trace.id} />
                  </>
                ),
              },
              { value: "details", label: "Details", content: <TraceDetails trace={trace} /> },
            ]}
          />
        </Page>
      )}
    </Loaded>
  )
}
