import type { AssertionCheck, RulePreview as Preview } from "@bitfab/api"
import { describePreview } from "@bitfab/api/internal"
import { Link } from "@tanstack/react-router"
import { type ReactNode, useEffect, useRef, useState } from "react"
import { describeError } from "../../api/errors"
import { useRead } from "../../api/hooks"
import { readValues } from "../../lib/form-values"
import { shortId } from "../../lib/format"
import { Disclosure } from "../../ui/disclosure"
import { Notice } from "../../ui/notice"
import { LongText } from "../../values/long-text"
import { readCheck } from "../assertions/checks"

const TYPING_PAUSE_MS = 300
const UNFINISHED = "Fill in the check to see how it would have scored the last 100 traces."

/** Null while a field of the check is empty, or holds JSON that is half typed. */
function checkIn(fields: HTMLElement | null): AssertionCheck | null {
  const form = fields?.closest("form")
  if (!form || fields?.querySelector(":invalid")) return null
  try {
    return readCheck(readValues(new FormData(form)))
  } catch {
    return null
  }
}

function Reasons({ summary, traces }: { summary: string; traces: Preview["traces"] }): ReactNode {
  if (traces.length === 0) return null
  return (
    <Disclosure summary={summary}>
      <ul className="stack-sm">
        {traces.map(({ traceId, name, reason }) => (
          <li key={traceId} className="prose small">
            {/* In a new tab, so that the form is not lost. */}
            <Link className="link" to="/traces/$traceId" params={{ traceId }} target="_blank">
              {name ?? shortId(traceId)}
            </Link>{" "}
            <LongText text={reason} initialLength={200} />
          </li>
        ))}
      </ul>
    </Disclosure>
  )
}

interface RulePreviewProps {
  traceFunctionKey: string | undefined
  /** The fields of the check. */
  children: ReactNode
}

/** Shows, beneath a check's fields, how what they hold would have scored recent traces. */
export function RulePreview({ traceFunctionKey = "", children }: RulePreviewProps): ReactNode {
  const fields = useRef<HTMLDivElement>(null)
  const [edits, setEdits] = useState(0)
  const [read, setRead] = useState<{ edits: number; check: AssertionCheck | null }>()
  useEffect(() => {
    const timer = setTimeout(
      () => setRead({ edits, check: checkIn(fields.current) }),
      TYPING_PAUSE_MS,
    )
    return () => clearTimeout(timer)
  }, [edits])

  const check = read?.edits === edits ? read.check : undefined
  const enabled = Boolean(check && traceFunctionKey)
  const { data, error } = useRead(
    "POST /graders/preview",
    { traceFunctionKey, check: check as AssertionCheck },
    { enabled, showsOwnFailure: true },
  )
  const waiting = check === null || !traceFunctionKey ? UNFINISHED : "Trying it on recent traces…"
  const withOutcome = (wanted: string): Preview["traces"] =>
    data?.traces.filter(({ outcome }) => outcome === wanted) ?? []
  return (
    <>
      <div ref={fields} className="stack" onChange={() => setEdits(edits + 1)}>
        {children}
      </div>
      <section className="stack-sm" aria-label="Preview">
        <Notice role="status" tone={error || data?.unseenSpans.length ? "warn" : "neutral"}>
          {data ? describePreview(data) : error ? describeError(error) : waiting}
        </Notice>
        <Reasons summary="Traces that would fail" traces={withOutcome("fail")} />
        <Reasons summary="Traces on which it cannot tell" traces={withOutcome("undecided")} />
      </section>
    </>
  )
}
