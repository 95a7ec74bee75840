import { complete, gradedAttempts, record, replay, settled, start } from "./experiments"

export const EXACT = { level: "exact", mocked: 0, live: 0, misses: [], unused: [], masked: [] }

/**
 * Makes every run that the server asks for. A pattern such as "P>FP|P" gives the original's verdict,
 * then the head's runs and the base's, in the letters of `gradedAttempts`. A last letter repeats.
 */
export async function runAgainst(
  account,
  patterns,
  { maxAttempts, isExact, usedRandom, stopsEarly } = {},
) {
  const traceIds = await record(account, patterns.length)
  const against = { ref: "main", sha: "abc123", maxAttempts }
  const { experimentId } = await start(account, { traceIds, graderNames: ["ok"], against })
  const made = new Map(traceIds.map((id) => [id, { head: 0, base: 0 }]))
  let runs = traceIds.map((originalTraceId) => ({ originalTraceId, attempt: 0, side: "head" }))
  while (runs.length > 0) {
    const sketches = runs.map(({ originalTraceId, attempt, side }) => {
      const [before, head, base] = patterns[traceIds.indexOf(originalTraceId)].split(/[>|]/)
      const letters = side === "head" ? head : base
      const letter = letters[made.get(originalTraceId)[side]++] ?? letters.at(-1)
      const [sketch] = gradedAttempts(originalTraceId, `${before}>${letter}`)
      if (isExact) sketch.outcome.fidelity = { ...EXACT, usedRandom }
      const children = [{ name: "lookup" }, { name: "refund", input: [side] }]
      return { ...sketch, attempt, children }
    })
    await replay(account, experimentId, sketches)
    const next = await account.api.http.request("POST /replay/nextRuns", { experimentId })
    runs = stopsEarly ? [] : next.runs
  }
  await complete(account, experimentId)
  const summary = await settled(account, experimentId)
  const gate = summary.account.gates.confirmed
  return { ...summary, api: account.api, gate, traceIds, experimentId, made: [...made.values()] }
}
