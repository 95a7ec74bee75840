import type { CallDiff, SpanDetail } from "@bitfab/api"
import { firstDifferingCall } from "@bitfab/api/internal"
import clsx from "clsx"
import { type CSSProperties, type ReactNode, useMemo } from "react"
import { formatDuration } from "../../lib/format"
import { keyIn, useUrlState } from "../../lib/url-state"
import { Badge } from "../../ui/badge"
import { Card, Section } from "../../ui/page"
import { VirtualList } from "../../ui/virtual-list"
import { DiffHeads } from "../../values/diff/diff-view"
import { originsOf } from "../../values/origin"
import { ReplayCommand } from "../datasets/replay-command"
import { errorSource } from "../spans/notable-spans"
import { SpanErrors } from "../spans/span-errors"
import { SpanLabel } from "../spans/span-label"
import { type SpanRow, spanDurationMs, spanName, spanOutput, toSpanRows } from "../spans/span-rows"
import { SpanBody } from "../spans/span-view"
import { TraceLink } from "../traces/trace-link"
import type { Attempt } from "./attempt"
import styles from "./span-comparison.module.css"
import { type SpanAddress, SpanPair } from "./span-pair"
import { ValueDiff } from "./value-diff"

export const SPANS_ANCHOR = "spans"

type Row = SpanRow<CallDiff>

const MARKS: Partial<Record<CallDiff["change"], { tone?: string; label: string }>> = {
  added: { tone: "good", label: "New in the replay" },
  dropped: { tone: "bad", label: "Only in the original" },
  insideMock: { label: "Inside a mocked call" },
}

const FIELD_MARKS = { input: "Input differs", output: "Output differs", errors: "Error differs" }

function markOf(call: CallDiff, side: CellProps["side"]): (typeof MARKS)["added"] {
  if (call.change !== "changed") return MARKS[call.change]
  const field = keyIn(FIELD_MARKS, call.fields[0]?.field)
  return field && side === "replay" ? { tone: "warn", label: FIELD_MARKS[field] } : undefined
}

interface CellProps {
  row: Row
  side: "original" | "replay"
  missId?: string
}

function Cell({ row: { span: call, depth }, side, missId }: CellProps): ReactNode {
  const span = call[side]
  if (!span) return <div />
  const mark = markOf(call, side)
  return (
    <div
      className={clsx("row", styles.cell)}
      style={{ "--depth": depth } as CSSProperties}
      data-tone={mark?.tone}
    >
      <SpanLabel span={span} />
      {span.id === missId && <Badge label="First miss" tone="warn" />}
      {mark && <span className="small toned truncate">{mark.label}</span>}
      <span className="push small muted figures">{formatDuration(spanDurationMs(span))}</span>
    </div>
  )
}

function Head({ label, traceId, spanId }: SpanAddress & { label: string }): ReactNode {
  return (
    <>
      {label}
      {traceId && (
        <span className="push">
          <TraceLink traceId={traceId} spanId={spanId}>
            Open {label.toLowerCase()}
          </TraceLink>
        </span>
      )}
    </>
  )
}

function SpanDiff({ before, after }: Record<"before" | "after", SpanDetail | null>): ReactNode {
  if (!before || !after) {
    const only = before ?? after
    return <Card padded>{only && <SpanBody span={only} />}</Card>
  }
  const name = [...new Set([before, after].map(spanName))].join(" and ")
  const origins = originsOf(after)
  return (
    <>
      {(before.hasError || after.hasError) && (
        <div className="columns">
          <div>
            <SpanErrors span={before} />
          </div>
          <div>
            <SpanErrors span={after} />
          </div>
        </div>
      )}
      <ValueDiff
        title={`Input of ${name}`}
        before={before.input}
        after={after.input}
        {...origins.input}
      />
      <ValueDiff
        title={`Output of ${name}`}
        before={spanOutput(before)}
        after={spanOutput(after)}
        {...origins.output}
      />
    </>
  )
}

function indexOfSpan(rows: Row[], spanId: string | undefined): number {
  return rows.findIndex(({ span }) => spanId && [span.id, span.original?.id].includes(spanId))
}

/** The first miss, else where a replay that threw did so, else where the two runs first differ. */
function mostTellingSpanId(rows: Row[], missId: string | undefined): string | undefined {
  if (indexOfSpan(rows, missId) >= 0) return missId
  const replayed = rows.flatMap(({ span }) => span.replay ?? [])
  const root = rows[0]?.span
  const thrower = root?.original?.hasError ? undefined : errorSource(replayed, root?.replay?.id)
  return (thrower ?? firstDifferingCall(rows.map(({ span }) => span)))?.id
}

interface SpanComparisonProps {
  originalId: string | null
  calls: CallDiff[]
  attempt: Attempt
}

export function SpanComparison({ originalId, calls, attempt }: SpanComparisonProps): ReactNode {
  const [{ span: namedId }, update] = useUrlState()
  const missId = attempt.fidelity?.misses[0]?.spanId
  const rows = useMemo(() => toSpanRows(calls), [calls])
  const selected = indexOfSpan(rows, namedId ?? mostTellingSpanId(rows, missId))
  const original = { traceId: originalId, spanId: rows[selected]?.span.original?.id }
  const replay = { traceId: attempt.traceId, spanId: rows[selected]?.span.replay?.id }
  if (rows.length === 0) return null

  return (
    <div id={SPANS_ANCHOR} className="stack">
      <Section title="Spans" note="Select a row to compare its input and output">
        <Card>
          <DiffHeads
            before={<Head label="Original" {...original} />}
            after={<Head label="Replay" {...replay} />}
          />
          <div className={styles.trees}>
            <VirtualList
              label="Spans of the original and the replay"
              kind="listbox"
              rows={rows}
              rowHeight={28}
              selected={selected}
              onSelect={({ span }) => update({ span: span.id })}
            >
              {(row) => (
                <div className={styles.row}>
                  <Cell row={row} side="original" />
                  <Cell row={row} side="replay" missId={missId} />
                </div>
              )}
            </VirtualList>
          </div>
        </Card>
      </Section>
      {selected >= 0 && (
        <SpanPair key={selected} before={original} after={replay}>
          {(before, after) => <SpanDiff before={before} after={after} />}
        </SpanPair>
      )}
      {originalId && (
        <Section title="Run this trace again">
          <ReplayCommand traceId={originalId} />
        </Section>
      )}
    </div>
  )
}
