import { gammaln, mean } from "simple-statistics"

/** The scored attempts at one trace. */
export interface PassCount {
  passed: number
  total: number
}

export function logChoose(from: number, count: number): number {
  return gammaln(from + 1) - gammaln(count + 1) - gammaln(from - count + 1)
}

/** Every trace weighs the same, however many of its attempts were scored. */
export function meanPassRate(counts: PassCount[]): number | null {
  return counts.length > 0 ? mean(counts.map(({ passed, total }) => passed / total)) : null
}

function chanceAllPass({ passed, total }: PassCount, draws: number): number {
  let chance = 1
  for (let drawn = 0; drawn < draws && chance > 0; drawn++) {
    chance *= (passed - drawn) / (total - drawn)
  }
  return chance
}

/** pass^k for k from 1, each over the traces that have at least k scored attempts. */
export function passAtAll(counts: PassCount[]): number[] {
  const most = counts.reduce((longest, { total }) => Math.max(longest, total), 0)
  return Array.from({ length: most }, (_, index) =>
    mean(
      counts.filter(({ total }) => total > index).map((count) => chanceAllPass(count, index + 1)),
    ),
  )
}
