import type { ExperimentTraceDetail } from "@bitfab/api"
import { describeTurn } from "@bitfab/api/internal"
import { Link, useParams } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { useRead, useRefreshOnChange } from "../../api/hooks"
import { plainPreview } from "../../lib/json"
import { useUrlState } from "../../lib/url-state"
import { Badge } from "../../ui/badge"
import { Choices } from "../../ui/choices"
import { ErrorNotice } from "../../ui/notice"
import { Page, Section } from "../../ui/page"
import { Loaded, Loading } from "../../ui/states"
import { LevelBadge } from "../experiment/badges"
import { experimentName, RESULTS, resultBadge, traceTitle } from "../experiment/labels"
import { ReasonNotice } from "../experiment/not-compared"
import { listState } from "../experiment/queries"
import { UsageTable } from "../experiment/usage"
import { spanOutput } from "../spans/span-rows"
import { type Attempt, chooseAttempt, useExperimentTrace } from "./attempt"
import { BaseComparison } from "./base-comparison"
import { FidelitySection, Mishap } from "./fidelity"
import { Neighbours } from "./neighbours"
import { SpanComparison } from "./span-comparison"
import { SpanPair } from "./span-pair"
import { ValueDiff } from "./value-diff"
import { VerdictComparison } from "./verdict-comparison"

function AttemptView({
  trace,
  attempt,
}: {
  trace: ExperimentTraceDetail
  attempt: Attempt
}): ReactNode {
  const originalId = trace.original?.traceId ?? null
  const { traceId } = attempt
  const diff = useRead(
    "GET /traces/:traceId/diff",
    { traceId: traceId ?? "" },
    { enabled: !!traceId && !!originalId },
  )
  const root = diff.data?.calls.find((call) => !call.parentSpanId)
  return (
    <>
      <Mishap attempt={attempt} />
      <VerdictComparison originalId={originalId} attempt={attempt} />
      <ErrorNotice error={diff.error} />
      {diff.isLoading && <Loading />}
      {diff.data && (
        <>
          <SpanPair
            before={{ traceId: originalId, spanId: root?.original?.id }}
            after={{ traceId, spanId: root?.replay?.id }}
          >
            {(before, after) => (
              <ValueDiff title="Output" before={spanOutput(before)} after={spanOutput(after)} />
            )}
          </SpanPair>
          <SpanComparison originalId={originalId} calls={diff.data.calls} attempt={attempt} />
        </>
      )}
      <div className="columns-wide">
        <Section title="Tokens and duration">
          <UsageTable before={trace.original} after={attempt} headers={["Original", "Replay"]} />
        </Section>
        {attempt.fidelity && <FidelitySection fidelity={attempt.fidelity} />}
      </div>
    </>
  )
}

function AttemptChoices({ attempts, chosen }: { attempts: Attempt[]; chosen: number }): ReactNode {
  const [, update] = useUrlState()
  const choices = attempts.map(({ attempt, result }) => ({
    value: attempt,
    label: (
      <>
        Attempt {attempt + 1} <Badge {...RESULTS[result]} />
      </>
    ),
  }))
  return (
    <Choices
      label="Attempt"
      choices={choices}
      value={chosen}
      onChange={(attempt) => update({ attempt: String(attempt), span: undefined })}
    />
  )
}

function Summary({ trace: { inputPreview, turn } }: { trace: ExperimentTraceDetail }): ReactNode {
  return (
    <>
      <p className="truncate">{plainPreview(inputPreview)}</p>
      {turn && (
        <p className="truncate">
          Replayed as{" "}
          <Link className="link" to="/conversation" search={{ session: turn.sessionId }}>
            {describeTurn(turn, String)}
          </Link>
        </p>
      )}
    </>
  )
}

export function ReplayDiffPage(): ReactNode {
  const params = useParams({ from: "/experiments/$experimentId/traces/$traceId" })
  const { experimentId } = params
  const [state] = useUrlState()
  const experiment = useRead("GET /experiments/:experimentId", { experimentId }).data?.experiment
  const query = useExperimentTrace(params)
  useRefreshOnChange(query.data?.trace.attempts.map((attempt) => attempt.state).join())
  const parent = (
    <Link to="/experiments/$experimentId" params={{ experimentId }} search={listState(state)}>
      {experiment ? experimentName(experiment) : "Experiment"}
    </Link>
  )
  return (
    <Loaded query={query}>
      {({ trace }) => {
        const attempt = chooseAttempt(trace, state.attempt, params.traceId)
        return (
          <Page
            title={traceTitle(trace)}
            parent={parent}
            badges={
              <>
                <Badge {...resultBadge(trace)} />
                <LevelBadge attempt={attempt} />
              </>
            }
            summary={<Summary trace={trace} />}
            actions={<Neighbours experimentId={experimentId} traceId={trace.traceId} />}
          >
            {trace.notCompared.map((gap) => (
              <ReasonNotice
                key={gap.reason}
                experimentId={experimentId}
                title={`Not compared: ${gap.label}.`}
                gap={gap}
              />
            ))}
            <BaseComparison {...trace} />
            {attempt && trace.attempts.length > 1 && (
              <AttemptChoices attempts={trace.attempts} chosen={attempt.attempt} />
            )}
            {attempt && <AttemptView key={attempt.attempt} trace={trace} attempt={attempt} />}
          </Page>
        )
      }}
    </Loaded>
  )
}
