import type { TraceSummary } from "@bitfab/api"
import type { ReactNode } from "react"
import { Badge } from "../../ui/badge"

/** Says only what is out of the ordinary: a trace that simply finished has no badge. */
export function TraceStatus({ trace }: { trace: TraceSummary }): ReactNode {
  if (trace.status === "dropped") return <Badge label="Dropped" />
  if (trace.hasError) return <Badge label="Failed" tone="bad" title="The run threw" />
  if (trace.incomplete) return <Badge label="Incomplete" tone="warn" title="Spans are missing" />
  if (trace.status === "pending") return <Badge label="Running" tone="accent" />
  return trace.hasSpanErrors && <Badge label="Span error" tone="warn" />
}
