import type { SpanDetail } from "@bitfab/api"
import type { ReactNode } from "react"
import { isObject, type JsonObject, toText } from "../../lib/json"
import { positioned } from "../../lib/positioned"
import { Disclosure } from "../../ui/disclosure"
import { Notice } from "../../ui/notice"
import { JsonTree } from "../../values/json/json-tree"
import { LongText } from "../../values/long-text"

/** A thrown value, then its cause, that one's cause, and so on. */
function causeChain(thrown: unknown): JsonObject[] {
  const chain: JsonObject[] = []
  for (let next = thrown; next != null; next = isObject(next) ? next.cause : undefined) {
    chain.push(isObject(next) ? next : { message: next })
  }
  return chain
}

function OwnFields({ error }: { error: JsonObject }): ReactNode {
  const { name: _name, message: _message, cause: _cause, ...fields } = error
  return Object.keys(fields).length > 0 && <JsonTree value={fields} />
}

function Thrown({ span, message }: { span: SpanDetail; message: string }): ReactNode {
  const [error = {}, ...causes] = causeChain(span.thrown)
  return (
    <Notice tone="bad" title={`${toText(error.name) || "Error"}.`}>
      <LongText text={message} />
      <OwnFields error={error} />
      {positioned(causes).map(([key, cause]) => (
        <div key={key}>
          <strong>Caused by {toText(cause.name)}</strong> <LongText text={toText(cause.message)} />
          <OwnFields error={cause} />
        </div>
      ))}
      {span.stack && (
        <Disclosure summary="Stack" startsOpen>
          <pre className="prose">
            <LongText text={span.stack} initialLength={1000} />
          </pre>
        </Disclosure>
      )}
    </Notice>
  )
}

export function SpanErrors({ span }: { span: SpanDetail }): ReactNode {
  return positioned(span.errors ?? []).map(([key, { source, error }]) =>
    source === "sdk" ? (
      <Notice key={key} tone="warn" title="Not fully captured.">
        <LongText text={error} />
      </Notice>
    ) : (
      <Thrown key={key} span={span} message={error} />
    ),
  )
}
