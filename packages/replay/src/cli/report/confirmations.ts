import type { Finding, GateSummary } from "@bitfab/api"
import {
  describeDifference,
  describeSides,
  describeSubject,
  FINDING_WORDS,
} from "@bitfab/api/internal"
import { regressionEntry, traceTitle } from "./regression"
import { section } from "./section"
import type { Entry, JudgedRun, Section, Tone } from "./types"

type Confirmed = GateSummary["findings"][number]

const TONES: Record<Finding, Tone> = {
  regressed: "bad",
  undecided: "unsure",
  fixed: "good",
  "same-on-base": "plain",
  flaky: "plain",
}

function differenceDetails({ firstDifference }: Confirmed): Entry["details"] {
  if (!firstDifference) return []
  const { summary, ...sides } = describeDifference(firstDifference)
  const texts = Object.entries(sides).flatMap(([side, text]) =>
    text ? { label: `  ${side}`, text } : [],
  )
  return [{ label: "first differs", text: summary }, ...texts]
}

function toEntry(run: JudgedRun, confirmed: Confirmed): Entry {
  const { trace: label, confirmation } = confirmed
  const runs = { label: "runs", text: describeSides(confirmation) }
  const subject = { label: "on", text: describeSubject(confirmation) }
  const details = [runs, ...differenceDetails(confirmed)]
  if (confirmation.finding !== "regressed") {
    return { title: traceTitle(label), details: [subject, ...details] }
  }
  const trace = run.traces.find(({ traceId }) => traceId === label.traceId)
  const criteria = trace?.criteria.filter(({ name }) => name === confirmation.criterion) ?? []
  const entry = regressionEntry(run, label, criteria, trace)
  const lead = criteria.length > 0 ? [] : [subject]
  return { ...entry, details: [...lead, ...entry.details.toSpliced(-1, 0, ...details)] }
}

/** Against a base, these take the place of what regressed and was fixed since the originals. */
export function confirmations(run: JudgedRun, ...findings: Finding[]): Section[] {
  const { account, findings: listed } = run.summary
  return findings.flatMap((finding) =>
    section({
      tone: TONES[finding],
      title: FINDING_WORDS[finding].label,
      sample: {
        count: account.against?.findings[finding] ?? 0,
        items: listed.filter(({ confirmation }) => confirmation.finding === finding),
      },
      keyOf: ({ trace }) => trace.traceId,
      toEntry: ([confirmed]) => toEntry(run, confirmed),
    }),
  )
}
