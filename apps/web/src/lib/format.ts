import type { TraceSummary } from "@bitfab/api"

/** Stands for a figure that is not known, which is not the same as zero. */
export const UNKNOWN = "–"

type Known = number | null | undefined

const whole = new Intl.NumberFormat("en")
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 })
const percent = new Intl.NumberFormat("en", { style: "percent" })
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 })
const cents = new Intl.NumberFormat("en", { style: "currency", currency: "USD" })
const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero", maximumFractionDigits: 0 })
const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" })
const day = new Intl.DateTimeFormat("en", { dateStyle: "medium" })
const moment = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "medium" })

function orUnknown(format: (value: number) => string): (value: Known) => string {
  return (value) => (value == null ? UNKNOWN : format(value))
}

export const formatCount = orUnknown(whole.format)
export const formatCompact = orUnknown(compact.format)
export const formatPercent = orUnknown(percent.format)
export const formatCost = orUnknown((usd) => {
  if (usd === 0 || usd >= 1) return cents.format(usd)
  return `$${usd >= 0.001 ? usd.toFixed(4) : threeDigits.format(usd)}`
})

export const formatDuration = orUnknown((ms) => {
  if (ms < 1) return "<1 ms"
  if (ms < 999.5) return `${Math.round(ms)} ms`
  if (ms < 59_950) return `${threeDigits.format(ms / 1000)} s`
  const seconds = Math.round(ms / 1000)
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${seconds % 60}s`
  return `${Math.floor(seconds / 3600)}h ${Math.floor(seconds / 60) % 60}m`
})

/** A fraction as signed hundredths: -0.25 is "−25". */
export function formatSigned(fraction: number): string {
  return signed.format(fraction * 100).replace("-", "−")
}

export function formatAgo(time: string, now = Date.now()): string {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000)
  if (minutes < 1) return "just now"
  if (minutes < 60) return relative.format(-minutes, "minute")
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), "hour")
  if (minutes < 7 * 24 * 60) return relative.format(-Math.floor(minutes / (24 * 60)), "day")
  return day.format(new Date(time))
}

/** An ISO time in the reader's own zone. Any other text is left as it is. */
export function formatMoment(text: string | null): string | null {
  const time = new Date(text && /^\d{4}-\d\d-\d\dT/.test(text) ? text : Number.NaN)
  return Number.isNaN(time.getTime()) ? text : moment.format(time)
}

export { counted as plural } from "@bitfab/api/internal"

export function shortId(id: string): string {
  return id.slice(0, 8)
}

export function personName(person: { fullName: string | null; email: string | null }): string {
  return person.fullName ?? person.email ?? "Unnamed member"
}

export function formatTokens(tokens: TraceSummary["tokens"]): string {
  if (!tokens) return UNKNOWN
  const cached = tokens.cached ? ` (${formatCount(tokens.cached)} cached)` : ""
  return `${formatCount(tokens.input)} in${cached}, ${formatCount(tokens.output)} out`
}
