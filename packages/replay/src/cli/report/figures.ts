import type { GateSummary } from "@bitfab/api"

const MAX_RATIO = 100

type Format = (value: number) => string

const decimal = (value: number, digits: number): string =>
  value.toLocaleString("en-US", { maximumFractionDigits: digits })

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`
  if (ms < 60_000) return `${decimal(ms / 1000, 1)} s`
  const seconds = Math.round(ms / 1000)
  return `${Math.floor(seconds / 60)} min${seconds % 60 ? ` ${seconds % 60} s` : ""}`
}

export const percent: Format = (share) => `${decimal(share * 100, 1)}%`

/** A difference of shares, in hundredths, with its sign. */
export const signed: Format = (share) =>
  (share * 100).toLocaleString("en-US", { maximumFractionDigits: 1, signDisplay: "exceptZero" })

const whole: Format = (value) => decimal(value, 0)
const dollars: Format = (value) => `$${value.toFixed(value < 1 ? 4 : 2)}`

type Amount = number | null | undefined

function row(label: string, format: Format, before: Amount, after: Amount): string[][] {
  if (before == null && after == null) return []
  const ratio = before && after != null ? after / before : Number.NaN
  // Past this, the baseline is next to nothing, as a seeded case's duration is.
  const change = ratio < MAX_RATIO ? `${signed(ratio - 1)}%` : ""
  return [[label, ...[before, after].map((value) => (value == null ? "-" : format(value))), change]]
}

/** Pass rate, tokens, cost and duration beside the baseline's, leaving out what neither side has. */
export function figuresTable({ comparison, account }: GateSummary): string[][] {
  const { usage, baselineUsage: before, passRate, baselinePassRate, delta } = comparison
  const rate = account.against?.isBaseline ? "Pass rate, from the base's" : "Pass rate"
  const rows = [
    ...row(rate, percent, baselinePassRate, passRate).map((cells) =>
      cells.with(3, delta === null ? "" : `${signed(delta)} points`),
    ),
    ...row("Tokens", whole, before.tokens?.total, usage.tokens?.total),
    ...row("Cached tokens", whole, before.tokens?.cached || null, usage.tokens?.cached || null),
    ...row("Cost", dollars, before.costUsd, usage.costUsd),
    ...row("Duration", formatDuration, before.durationMs, usage.durationMs),
  ]
  const baseline = comparison.baselineExperimentId ? "Baseline" : "Originals"
  return rows.length > 0 ? [["", baseline, "This run", "Change"], ...rows] : []
}
