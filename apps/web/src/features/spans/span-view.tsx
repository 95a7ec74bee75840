import type { SpanDetail } from "@bitfab/api"
import type { ReactNode } from "react"
import { useRead } from "../../api/hooks"
import { formatCost, formatDuration, formatTokens } from "../../lib/format"
import { Disclosure } from "../../ui/disclosure"
import { Facts } from "../../ui/facts"
import { Loaded } from "../../ui/states"
import { JsonTree } from "../../values/json/json-tree"
import { originsOf } from "../../values/origin"
import { ValueSection } from "../../values/value-section"
import { TraceLink } from "../traces/trace-link"
import { SpanErrors } from "./span-errors"
import { SpanLabel } from "./span-label"
import { spanDurationMs, spanOutput } from "./span-rows"

function SpanValues({ span }: { span: SpanDetail }): ReactNode {
  const origins = originsOf(span)
  // A streamed reply is recorded as its chunks, which only its joined text makes readable.
  const showsContent = span.content != null && (Array.isArray(span.output) || !span.output)
  return (
    <>
      <ValueSection title="Input" value={span.input ?? null} {...origins.input} />
      {span.reasoning != null && <ValueSection title="Reasoning" value={span.reasoning} />}
      {showsContent && <ValueSection title="Reply" value={span.content} />}
      {spanOutput(span) !== undefined && (
        <ValueSection title="Output" value={span.output} {...origins.output} />
      )}
    </>
  )
}

export function SpanBody({ span }: { span: SpanDetail }): ReactNode {
  const { id, startedAt, contexts, metadata, metrics, prompt } = span
  const facts = {
    Type: span.type,
    Duration: formatDuration(spanDurationMs(span)),
    Model: span.model,
    Tokens: formatTokens(span.tokens),
    Cost: formatCost(span.costUsd),
    "Inner trace": span.nestedTraceId && <TraceLink traceId={span.nestedTraceId} />,
    "Started by": span.enclosingTraceId && <TraceLink traceId={span.enclosingTraceId} />,
  }
  return (
    <>
      <div className="stack-sm">
        <h2 className="row">
          <SpanLabel span={span} />
        </h2>
        <Facts facts={facts} />
      </div>
      <SpanErrors span={span} />
      <SpanValues span={span} />
      <Disclosure summary="Id, contexts and metadata">
        <JsonTree value={{ id, startedAt, contexts, metadata, metrics, prompt }} />
      </Disclosure>
    </>
  )
}

export function SpanView({ traceId, spanId }: { traceId: string; spanId: string }): ReactNode {
  const query = useRead("GET /traces/:traceId/spans/:spanId", { traceId, spanId })
  return <Loaded query={query}>{({ span }) => <SpanBody key={span.id} span={span} />}</Loaded>
}
