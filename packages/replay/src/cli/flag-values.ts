import { InvalidArgumentError } from "commander"

const UNIT_MS = { ms: 1, s: 1000, m: 60_000 }
/** The longest delay that a timer takes. */
const MAX_DURATION_MS = 2 ** 31 - 1

export function wholeNumber(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text)
    throw new InvalidArgumentError(`Give a whole number from 1 to ${max}.`)
  }
}

/** Seconds, unless a unit says otherwise. Gives milliseconds. */
export function duration(minMs: number): (text: string) => number {
  return (text) => {
    const [, amount, unit = "s"] = /^(\d*\.?\d+)(ms|s|m)?$/.exec(text) ?? []
    const ms = Math.round(Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS])
    if (ms >= minMs && ms <= MAX_DURATION_MS) return ms
    throw new InvalidArgumentError("Give seconds, such as 90, or a unit, as in 500ms or 10m.")
  }
}

export function dollars(text: string): number {
  const amount = Number(/^\$?(\d*\.?\d+)$/.exec(text)?.[1])
  if (amount > 0) return amount
  throw new InvalidArgumentError("Give US dollars above 0, such as 2.50.")
}

/** An unset variable in a CI script arrives as "", which must not read as a flag left out. */
export function nonEmpty(text: string): string {
  if (text.trim() !== "") return text
  throw new InvalidArgumentError("It is empty. If it comes from a variable, check that it is set.")
}

export function list(text: string, earlier: string[] = []): string[] {
  const entries = text.split(",").map((entry) => entry.trim())
  nonEmpty(entries.join(""))
  return [...new Set([...earlier, ...entries.filter(Boolean)])]
}

export function pair(text: string, earlier: [string, string][] = []): [string, string][] {
  const at = text.indexOf("=")
  if (at < 1) throw new InvalidArgumentError("Write it as key=value.")
  return [...earlier, [text.slice(0, at), text.slice(at + 1)]]
}

export function shard(text: string): { index: number; count: number } {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? []
  if (index >= 1 && index <= count && count <= 1000) return { index, count }
  throw new InvalidArgumentError("Write it as i/n, such as 2/8, with i from 1 and n up to 1000.")
}
