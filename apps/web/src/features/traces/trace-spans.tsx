import type { SpanOutline, TraceDetail } from "@bitfab/api"
import { type ReactNode, useMemo } from "react"
import { useUrlState } from "../../lib/url-state"
import { Disclosure } from "../../ui/disclosure"
import { Card, PaneBody, Panes } from "../../ui/page"
import { Empty } from "../../ui/states"
import { ReplayCommand } from "../datasets/replay-command"
import { errorSource } from "../spans/notable-spans"
import { toSpanRows } from "../spans/span-rows"
import { SpanTree } from "../spans/span-tree"
import { SpanView } from "../spans/span-view"

export function TraceSpans({
  trace,
  spans,
}: {
  trace: TraceDetail
  spans: SpanOutline[]
}): ReactNode {
  const [{ span }, update] = useUrlState()
  const rows = useMemo(() => toSpanRows(spans), [spans])
  const errorId = useMemo(() => errorSource(spans, trace.rootSpanId)?.id, [spans, trace.rootSpanId])
  const spanId = span ?? errorId ?? trace.rootSpanId ?? rows[0]?.span.id
  if (!spanId) {
    return (
      <Card>
        <Empty title="No spans">
          {trace.status === "dropped" ? "This trace was dropped." : "None has arrived."}
        </Empty>
      </Card>
    )
  }
  return (
    <Panes>
      <SpanTree rows={rows} selectedId={spanId} onSelect={(id) => update({ span: id })} />
      <section key={spanId} aria-label="Selected span">
        <PaneBody>
          <SpanView traceId={trace.id} spanId={spanId} />
          {trace.replayable && (
            <Disclosure summary="Run this trace again" startsOpen={trace.hasError}>
              <ReplayCommand traceId={trace.originalTraceId ?? trace.id} />
            </Disclosure>
          )}
        </PaneBody>
      </section>
    </Panes>
  )
}
