import type { SpanOutline } from "@bitfab/api"
import clsx from "clsx"
import { scaleLinear } from "d3-scale"
import { ChevronRight, CircleAlert, Timer } from "lucide-react"
import { type CSSProperties, type KeyboardEvent, type ReactNode, useMemo, useState } from "react"
import { formatDuration } from "../../lib/format"
import { toggled } from "../../lib/toggled"
import { Button } from "../../ui/button"
import { SearchBox } from "../../ui/filters"
import { Empty } from "../../ui/states"
import { VirtualList } from "../../ui/virtual-list"
import { nextError, slowestSpan } from "./notable-spans"
import { SpanLabel, spanTone } from "./span-label"
import { type SpanRow, spanDurationMs, spanName, withoutCollapsed } from "./span-rows"
import styles from "./span-tree.module.css"

/** From a moment of the trace to a percentage of its length. */
type Timeline = (us: number) => number

function timelineOf(rows: SpanRow[]): Timeline {
  let [start, end] = [Infinity, -Infinity]
  for (const { span } of rows) {
    start = Math.min(start, span.startedAtUs ?? Infinity)
    end = Math.max(end, span.endedAtUs ?? span.startedAtUs ?? -Infinity)
  }
  return scaleLinear([start, end], [0, 100])
}

function Bar({ span, timeline }: { span: SpanOutline; timeline: Timeline }): ReactNode {
  if (span.startedAtUs === null) return null
  const left = timeline(span.startedAtUs)
  const width = timeline(span.endedAtUs ?? span.startedAtUs) - left
  return (
    <div className={styles.track}>
      <div data-tone={spanTone(span)} style={{ left: `${left}%`, width: `${width}%` }} />
    </div>
  )
}

function matching(rows: SpanRow[], filter: string): SpanRow[] {
  return rows
    .filter(({ span }) => spanName(span).toLowerCase().includes(filter.toLowerCase()))
    .map(({ span }) => ({ span, depth: 0, childCount: 0 }))
}

interface SpanTreeProps {
  rows: SpanRow[]
  selectedId: string | undefined
  onSelect: (spanId: string) => void
}

export function SpanTree({ rows, selectedId, onSelect }: SpanTreeProps): ReactNode {
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set())
  const [filter, setFilter] = useState<string>()
  const timeline = useMemo(() => timelineOf(rows), [rows])
  const visible = useMemo(
    () => (filter ? matching(rows, filter) : withoutCollapsed(rows, collapsed)),
    [rows, filter, collapsed],
  )
  const selected = visible.findIndex(({ span }) => span.id === selectedId)

  const toggle = (spanId: string): void => setCollapsed(toggled(collapsed, spanId))

  const spans = useMemo(() => rows.map(({ span }) => span), [rows])
  const slowest = useMemo(() => slowestSpan(spans), [spans])
  const error = nextError(spans, selectedId)

  function jumpTo({ id }: SpanOutline): void {
    setCollapsed(new Set())
    setFilter(undefined)
    onSelect(id)
  }

  function openOrClose({ key }: KeyboardEvent): void {
    const row = visible[selected]
    if (!row) return
    const { id, parentSpanId } = row.span
    const isOpen = row.childCount > 0 && !collapsed.has(id)
    if (key === (isOpen ? "ArrowLeft" : "ArrowRight") && row.childCount > 0) toggle(id)
    else if (key === "ArrowLeft" && parentSpanId && row.depth > 0) onSelect(parentSpanId)
  }

  return (
    <div className={styles.pane}>
      <div className={clsx("row-wrap", styles.toolbar)}>
        <SearchBox label="Find spans by name" value={filter} onChange={setFilter} />
        {error && (
          <Button icon={CircleAlert} onClick={() => jumpTo(error)}>
            Next error
          </Button>
        )}
        {slowest && (
          <Button
            icon={Timer}
            title="The span that took longest, apart from its children"
            onClick={() => jumpTo(slowest)}
          >
            Slowest
          </Button>
        )}
      </div>
      {visible.length === 0 ? (
        <Empty title="No span has that name" />
      ) : (
        <VirtualList
          label="Spans"
          kind="tree"
          rows={visible}
          rowHeight={28}
          selected={selected}
          onSelect={({ span }) => onSelect(span.id)}
          onOtherKey={openOrClose}
          rowAttributes={({ span, depth, childCount }) => ({
            "aria-level": depth + 1,
            "aria-expanded": childCount > 0 ? !collapsed.has(span.id) : undefined,
          })}
        >
          {({ span, depth, childCount }) => (
            <div className={styles.row}>
              <div
                className={clsx("row", styles.name)}
                style={{ "--depth": depth } as CSSProperties}
              >
                <span className={styles.twisty} aria-hidden onClick={() => toggle(span.id)}>
                  {childCount > 0 && <ChevronRight />}
                </span>
                <SpanLabel span={span} />
              </div>
              <span className={clsx("figures", styles.duration)}>
                {formatDuration(spanDurationMs(span))}
              </span>
              <Bar span={span} timeline={timeline} />
            </div>
          )}
        </VirtualList>
      )}
    </div>
  )
}
