import type { FunctionOverview, OverviewPeriod } from "@bitfab/api"
import { Link } from "@tanstack/react-router"
import clsx from "clsx"
import type { ReactNode } from "react"
import type { UrlState } from "../../lib/url-state"
import { Card } from "../../ui/page"
import type { Figure, Reading } from "./figures"
import styles from "./period-chart.module.css"

const HOUR_MS = 3_600_000
/** The top is left to what is unknown, so that it stands above every known value. */
const TALLEST_PERCENT = 84

const day = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" })
const hour = new Intl.DateTimeFormat("en", { weekday: "short", hour: "numeric" })

function nameOf({ createdAfter, createdBefore }: OverviewPeriod): string {
  const [from, to] = [Date.parse(createdAfter), Date.parse(createdBefore)]
  // A day is named by its middle, since a change of the clocks moves its ends by an hour.
  return to - from > HOUR_MS ? day.format((from + to) / 2) : hour.format(from)
}

interface PeriodChartProps {
  figure: Figure
  overview: FunctionOverview
  traceFunctionKey: string
}

/** A figure's total and a bar for each period. Each of them links to its traces. */
export function PeriodChart({ figure, overview, traceFunctionKey }: PeriodChartProps): ReactNode {
  const { total, periods } = overview
  const totals = figure.read(total)
  const caution = figure.caution?.(overview)
  const greatest = Math.max(0, ...periods.flatMap(figure.read).map(({ value }) => value ?? 0))
  const heightOf = (value: number | null): string =>
    value === null ? "100%" : `${greatest && (value / greatest) * TALLEST_PERCENT}%`
  const searchFor = (period: OverviewPeriod, { filters }: Reading): UrlState => ({
    fn: traceFunctionKey,
    from: period.createdAfter,
    to: period.createdBefore,
    seeded: "false",
    ...filters,
  })
  const ticks = [periods.at(0), periods[Math.floor(periods.length / 2)], periods.at(-1)]

  return (
    <section aria-label={figure.title}>
      <Card padded>
        <div className="stack-sm">
          <h2 className="muted">{figure.title}</h2>
          <div className={clsx("row-wrap", styles.totals)}>
            {totals.length === 0 && figure.none(total)}
            {totals.map((reading) => (
              <Link
                key={reading.text}
                to="/traces"
                search={searchFor(total, reading)}
                className="row"
                data-tone={reading.tone}
              >
                <span className={styles.key} data-unknown={reading.value === null} />
                {reading.text}
              </Link>
            ))}
            {caution && <span className={styles.caution}>{caution}</span>}
          </div>
        </div>
        <div className={styles.plot}>
          {greatest > 0 && (
            <span className={styles.scale} style={{ bottom: heightOf(greatest) }}>
              <span>{figure.format(greatest)}</span>
            </span>
          )}
          {periods.map((period) => (
            <div key={period.createdAfter} className={styles.period}>
              {figure.read(period).map((reading) => (
                <Link
                  key={reading.text}
                  to="/traces"
                  search={searchFor(period, reading)}
                  className={styles.bar}
                  style={{ height: heightOf(reading.value) }}
                  data-tone={reading.tone}
                  data-unknown={reading.value === null}
                  title={`${nameOf(period)}: ${reading.text}`}
                />
              ))}
            </div>
          ))}
        </div>
        <div className={clsx("row small muted", styles.ticks)} aria-hidden>
          {ticks.map((period) => period && <span key={period.createdAfter}>{nameOf(period)}</span>)}
        </div>
      </Card>
    </section>
  )
}
