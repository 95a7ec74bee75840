import type { ComparisonResult, ExperimentAccount } from "@bitfab/api"
import { describeResults } from "@bitfab/api/internal"
import type { ReactNode } from "react"
import { formatCount } from "../../lib/format"
import type { Column } from "../../ui/table"
import type { Tone } from "../../ui/tone"
import { RESULTS } from "./labels"
import styles from "./tally.module.css"

type Counts = ExperimentAccount["traces"]

const SEGMENTS: [ComparisonResult, Tone][] = [
  ["still-passing", "good"],
  ["fixed", "good"],
  ["regressed", "bad"],
  ["not-compared", "warn"],
  ["still-failing", "neutral"],
  ["no-baseline", "neutral"],
  ["unscored", "neutral"],
]

/** The bar spans everything that was selected, so it is all green only when all of it passed. */
export function ResultBar({ counts }: { counts: Counts }): ReactNode {
  const description = describeResults(counts)
  return (
    <div className={styles.bar} role="img" aria-label={description} title={description}>
      {SEGMENTS.filter(([result]) => counts[result] > 0).map(([result, tone]) => (
        <div key={result} data-tone={tone} style={{ flexGrow: counts[result] }} />
      ))}
    </div>
  )
}

export function countColumn<Row>(
  result: ComparisonResult,
  width: number,
  countsOf: (row: Row) => Counts,
): Column<Row> {
  const { label, tone = "neutral" } = RESULTS[result]
  function cell(row: Row): ReactNode {
    const count = countsOf(row)[result]
    if (count === 0) return <span className="muted">0</span>
    return (
      <strong className="toned" data-tone={tone}>
        {formatCount(count)}
      </strong>
    )
  }
  return { header: label, width, align: "end", cell }
}
