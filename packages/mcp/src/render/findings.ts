import type { CallDiff, Confirmation } from "@bitfab/api"
import { describeDifference, describeSides, describeSubject } from "@bitfab/api/internal"
import { facts, labelled, NOTE_CHARS, quote } from "./text"

export function showConfirmation(confirmation: Confirmation): string {
  const { finding, head, base } = confirmation
  return facts(
    `finding ${finding}`,
    quote(describeSubject(confirmation), NOTE_CHARS),
    describeSides(confirmation),
    head.traceId && `head's run ${head.traceId}`,
    base.traceId && `base's run ${base.traceId}`,
  )
}

export function showFirstDifference(call: CallDiff): string {
  const { summary, base, head } = describeDifference(call)
  return facts(
    labelled("first difference", summary, NOTE_CHARS),
    labelled("base", base, NOTE_CHARS),
    labelled("head", head, NOTE_CHARS),
  )
}
