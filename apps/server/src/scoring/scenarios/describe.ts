import type { ScenarioData, ScenarioRecordSources, ScenarioTrigger } from "@bitfab/api/contract"

function lines(...parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join("\n")
}

export function summarizeTrigger(trigger: ScenarioTrigger): string {
  const { type, channel, from, to, eventTime, subject, content } = trigger
  const heading = [
    type,
    from && `from ${from}`,
    to && `to ${to}`,
    channel && `by ${channel}`,
    eventTime && `at ${eventTime}`,
  ]
  return lines(heading.filter(Boolean).join(" "), subject && `Subject: ${subject}`, content)
}

export function summarizeData({ topic, history, missing }: ScenarioData): string {
  return lines(
    topic && `Topic: ${topic}`,
    ...history.map(({ kind, sentAt, summary, quote }) => {
      return `- ${kind}${sentAt ? ` (${sentAt})` : ""}: ${summary ?? quote}`
    }),
    missing.length > 0 && `Missing: ${missing.join("; ")}`,
  )
}

/** Leaves out kinds that were read only after the run, since the run may not have seen those records. */
export function fullyReadKinds(sources: ScenarioRecordSources | null): string[] {
  return Object.entries(sources?.coverage ?? {})
    .filter(([, read]) => (typeof read === "boolean" ? read : read.complete && read.asOf !== "now"))
    .map(([kind]) => kind)
}
