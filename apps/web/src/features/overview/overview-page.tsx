import type { FunctionOverviewParams, TraceFunction } from "@bitfab/api"
import { Activity, RefreshCw } from "lucide-react"
import type { ReactNode } from "react"
import { refreshAll, useRead } from "../../api/hooks"
import { keyIn, useUrlState } from "../../lib/url-state"
import { Button } from "../../ui/button"
import { Choices } from "../../ui/choices"
import { FilterSelect } from "../../ui/filters"
import { Page } from "../../ui/page"
import { Empty, Loaded, Outgoing } from "../../ui/states"
import { Time } from "../../ui/time"
import { FIGURES } from "./figures"
import { PeriodChart } from "./period-chart"

const RANGES = {
  1: { label: "24 hours", interval: "hour", periods: 24 },
  7: { label: "7 days", interval: "day", periods: 7 },
  30: { label: "30 days", interval: "day", periods: 30 },
  90: { label: "90 days", interval: "day", periods: 90 },
} as const

type RangeName = `${keyof typeof RANGES}`

/** The end of this hour or day on the reader's own clock. */
function endOfThis(interval: FunctionOverviewParams["interval"]): string {
  const time = new Date()
  time.setHours(interval === "hour" ? time.getHours() + 1 : 24, 0, 0, 0)
  return time.toISOString()
}

function Overview({ functions }: { functions: TraceFunction[] }): ReactNode {
  const [{ fn, days }, update] = useUrlState()
  const busiest = functions.reduce((a, b) => (b.traceCount > a.traceCount ? b : a))
  const traceFunctionKey = fn ?? busiest.key
  const rangeName = keyIn<RangeName>(RANGES, days) ?? "7"
  const { label, interval, periods } = RANGES[rangeName]
  const query = useRead(
    "GET /traceFunctions/overview",
    { traceFunctionKey, interval, periods, until: endOfThis(interval) },
    { keepPrevious: true },
  )
  const lastTraceAt = functions.find(({ key }) => key === traceFunctionKey)?.lastTraceAt
  return (
    <>
      <div className="row-wrap">
        <FilterSelect
          label="Function"
          name="fn"
          any={busiest.key}
          options={functions
            .filter(({ key }) => key !== busiest.key || key === fn)
            .map(({ key }) => ({ value: key, label: key }))}
        />
        <Choices<string>
          label="Period"
          value={rangeName}
          onChange={(value) => update({ days: value })}
          choices={Object.entries(RANGES).map(([value, range]) => ({ value, label: range.label }))}
        />
      </div>
      <Loaded query={query}>
        {(overview) => (
          <Outgoing when={query.isPlaceholderData}>
            {overview.total.runs === 0 ? (
              <Empty icon={Activity} title={`No production run in the last ${label}`}>
                Replays and seeded cases are not counted.
                {lastTraceAt && (
                  <>
                    {" "}
                    Latest trace: <Time value={lastTraceAt} />.
                  </>
                )}
              </Empty>
            ) : (
              <div className="columns-wide">
                {FIGURES.map((figure) => (
                  <PeriodChart key={figure.title} {...{ figure, overview, traceFunctionKey }} />
                ))}
              </div>
            )}
          </Outgoing>
        )}
      </Loaded>
    </>
  )
}

export function OverviewPage(): ReactNode {
  const query = useRead("GET /traceFunctions", {})
  const refresh = <Button icon={RefreshCw} aria-label="Refresh" onClick={refreshAll} />
  return (
    <Page title="Overview" actions={refresh}>
      <Loaded query={query}>
        {({ functions }) =>
          functions.length > 0 ? (
            <Overview functions={functions} />
          ) : (
            <Empty icon={Activity} title="No traces yet">
              Each function's runs, errors, rule failures, cost and latency will show here.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  )
}
