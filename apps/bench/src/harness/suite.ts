export interface SuiteOptions {
  /** Fewer and smaller runs: enough to see that a suite works, too noisy to quote. */
  quick: boolean
  /** How many spans the server suite stores. */
  spans?: number
  /** The commit that the install suite is compared with. */
  against?: string
  /** The parts of the features suite to run. All of them by default. */
  part?: string[]
  /** Runs the features suite on PostgreSQL. */
  postgres?: boolean
}

export type Suite = (options: SuiteOptions) => Promise<void>

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return (
    ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
  )
}

/** Measures every contestant once per round, so that a busy spell slows them all alike. */
export async function interleave<Contestant, Result>(
  contestants: readonly Contestant[],
  rounds: number,
  measure: (contestant: Contestant) => Promise<Result>,
): Promise<Map<Contestant, Result[]>> {
  const results = new Map(contestants.map((contestant) => [contestant, [] as Result[]]))
  for (let round = 0; round < rounds; round++) {
    for (const [contestant, samples] of results) samples.push(await measure(contestant))
  }
  return results
}
