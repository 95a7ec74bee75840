import type { Person, RunUsage } from "@bitfab/api"
import { facts, quoteName } from "./text"

function showDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`
}

export function showPercent(rate: number): string {
  return `${Number((rate * 100).toFixed(1))}%`
}

/** To the second: the fractions that the server keeps only order its rows. */
export function showTime(timestamp: string): string {
  return timestamp.replace(/\.\d+/, "")
}

function showTokens({ total, input, output, cached }: NonNullable<RunUsage["tokens"]>): string {
  const parts = [
    input !== null && `${input} in`,
    cached && `${cached} cached`,
    output !== null && `${output} out`,
  ].filter(Boolean)
  return `${total ?? "?"} tokens${parts.length > 0 ? ` (${parts.join(", ")})` : ""}`
}

export function showCost(costUsd: number): string {
  return `$${Number(costUsd.toPrecision(3))}`
}

export function showUsage({ durationMs, tokens, costUsd }: RunUsage): string {
  const cost = costUsd === null ? tokens && "cost unknown" : showCost(costUsd)
  return facts(durationMs !== null && showDuration(durationMs), tokens && showTokens(tokens), cost)
}

export function showPerson({ fullName, email }: Person): string {
  return [fullName && quoteName(fullName), email].filter(Boolean).join(" ")
}
