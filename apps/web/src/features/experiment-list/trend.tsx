import type { ExperimentSummary } from "@bitfab/api"
import { describeGaps } from "@bitfab/api/internal"
import { scaleLinear } from "d3-scale"
import { line } from "d3-shape"
import type { ReactNode } from "react"
import { formatPercent } from "../../lib/format"
import { experimentName } from "../experiment/labels"
import styles from "./trend.module.css"

const SIZES = {
  small: { height: 26, inset: 2, radius: 2, ticks: [0, 1] },
  large: { height: 130, inset: 8, radius: 3.5, ticks: [0, 0.5, 1] },
}

interface TrendPoint {
  id: string
  name: string
  rate: number | null
  /** What the rate leaves out. */
  gaps: string
}

/** The runs that had something to compare, oldest first. */
export function trendOf(runs: ExperimentSummary[]): TrendPoint[] {
  return runs
    .toReversed()
    .filter(
      ({ account: { passRate, notCompared, cutShort } }) =>
        passRate !== null || notCompared.length > 0 || cutShort,
    )
    .map(({ experiment, account }) => ({
      id: experiment.id,
      name: experimentName(experiment),
      rate: account.passRate,
      gaps: describeGaps(account).join(" "),
    }))
}

function describePoint({ rate, gaps }: TrendPoint): string {
  const figure = rate === null ? "no rate" : formatPercent(rate)
  return gaps ? `${figure} (${gaps})` : figure
}

export function Trend({
  points,
  size,
}: {
  points: TrendPoint[]
  size: keyof typeof SIZES
}): ReactNode {
  const { height, inset, radius, ticks } = SIZES[size]
  const isLarge = size === "large"
  // In hundredths of the width, so that the chart stretches while its text and points do not.
  const x = scaleLinear([0, points.length - 1], [0, 100])
  const y = scaleLinear([0, 1], [height - inset, inset])
  const path = line<TrendPoint>(
    (_, at) => x(at),
    ({ rate }) => y(rate ?? 0),
    // A rate that leaves traces out is not comparable with its neighbours, so no line joins them.
  ).defined(({ gaps }) => !gaps)
  const rates = points.map(describePoint).join(", ")
  return (
    <svg className={styles.chart} data-size={size} height={height} role="img">
      <title>{`Pass rate, oldest run first: ${rates}`}</title>
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick)})`}>
          <line x2="100%" />
          {isLarge && (
            <text x={-8} dy="0.35em" textAnchor="end">
              {formatPercent(tick)}
            </text>
          )}
        </g>
      ))}
      <svg
        viewBox={`0 0 100 ${height}`}
        preserveAspectRatio="none"
        overflow="visible"
        aria-hidden="true"
      >
        <path d={path(points) ?? undefined} vectorEffect="non-scaling-stroke" />
      </svg>
      {points.map((point, at) => {
        const { id, name, rate, gaps } = point
        const left = `${x(at)}%`
        const title = `${name}: ${describePoint(point)}`
        // A run with no rate has a place among the others, and no height.
        return rate === null ? (
          <line key={id} className={styles.noRate} x1={left} x2={left} y1={y(0)} y2={y(1)}>
            <title>{title}</title>
          </line>
        ) : (
          <circle key={id} cx={left} cy={y(rate)} r={radius} data-partial={Boolean(gaps)}>
            <title>{title}</title>
          </circle>
        )
      })}
    </svg>
  )
}
