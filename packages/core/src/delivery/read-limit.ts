import { readEnv } from "../connection"
import { warnOnce } from "../runtime/warn"

/** A whole-number setting that can only lower its ceiling. */
export function readLimit(variable: string, fallback: number, ceiling: number): number {
  const text = readEnv(variable)
  if (text === undefined) return fallback
  if (/^[1-9]\d*$/.test(text)) return Math.min(Number(text), ceiling)
  warnOnce(
    variable,
    `${variable} must be a positive whole number, not "${text}". Using ${fallback}.`,
  )
  return fallback
}
