import { readFileSync } from "node:fs"
import { startTestServer, type TestServer, testDataPath } from "@bitfab/test-support"
import { afterAll, beforeAll, expect, it } from "vitest"
import { complete, record, replay, start } from "../../../test/experiments"
import { approved } from "../../../test/scoring"

// Four trials of one unchanged agent on 25 tasks of Sierra's tau-bench: every difference is noise.
const runs: { task_id: number; trial: number; reward: number }[] = JSON.parse(
  readFileSync(testDataPath("tau-bench-airline/runs.json"), "utf8"),
)
const tasks = [...new Set(runs.map((run) => run.task_id))]
const TRIALS = [0, 1, 2, 3]

let server: TestServer
const originals: { traceId: string; assertionId: string; task: number }[][] = []

function rewardOf(task: number, trial: number) {
  const { reward } = runs.find((run) => run.task_id === task && run.trial === trial)
  return { verdict: reward === 1 ? "pass" : "fail", annotation: `Reward ${reward}` } as const
}

beforeAll(async () => {
  server = await startTestServer()
  for (const trial of TRIALS) {
    originals[trial] = []
    for (const task of tasks) {
      const [traceId] = await record(server, [{ input: [task] }])
      const assertionId = await approved(server, traceId, { assertion: "The task is solved" })
      await server.api.verdicts.save({ traceId, assertionId, ...rewardOf(task, trial) })
      originals[trial].push({ traceId, assertionId, task })
    }
  }
})
afterAll(() => server.close())

async function run(originalTrial: number, trials: number[]) {
  const traceIds = originals[originalTrial].map(({ traceId }) => traceId)
  const { experimentId } = await start(server, { traceIds, attempts: trials.length })
  for (const [attempt, trial] of trials.entries()) {
    await replay(
      server,
      experimentId,
      traceIds.map((of) => ({ of, attempt })),
    )
    const verdicts = originals[originalTrial].map(({ traceId, assertionId, task }) => ({
      originalTraceId: traceId,
      attempt,
      assertionId,
      ...rewardOf(task, trial),
    }))
    await server.api.verdicts.saveAll(verdicts, experimentId)
  }
  await complete(server, experimentId)
  const { rollup } = await server.api.experiments.getRollup(experimentId)
  return { rollup, comparison: await server.api.experiments.compare(experimentId) }
}

const PAIRS = [
  [0, 1, 2, 3],
  [0, 2, 2, 3],
  [0, 3, 2, 3],
  [1, 2, 3, 3],
  [1, 3, 1, 1],
  [2, 3, 4, 4],
]
const BOTH_WAYS = PAIRS.flatMap(([from, to, fixed, regressed]) => [
  [from, to, fixed, regressed],
  [to, from, regressed, fixed],
])

it.each(BOTH_WAYS)(
  "trial %i replayed as trial %i shows %i fixed and %i regressed, and no clear change",
  async (from, to, fixed, regressed) => {
    const { rollup, comparison } = await run(from, [to])
    expect(rollup.traces).toMatchObject({ fixed, regressed, classified: 25 })
    expect(rollup.verdicts).toEqual(rollup.traces)
    expect(comparison.conclusion).toBe("no-clear-change")
  },
)

it.each([
  [0, 0, 5],
  [1, 0, 4],
  [2, 2, 4],
  [3, 0, 4],
])(
  "trial %i against the other three shows %i fixed and %i regressed, and no clear change",
  async (original, fixed, regressed) => {
    const { rollup, comparison } = await run(
      original,
      TRIALS.filter((trial) => trial !== original),
    )
    expect(rollup.traces).toMatchObject({ fixed, regressed, classified: 25 })
    expect(comparison.conclusion).toBe("no-clear-change")
  },
)

it("gives pass^1 to pass^4 over the four trials", async () => {
  const { comparison } = await run(0, TRIALS)
  expect(comparison.passAtAll.map((value) => value.toFixed(4))).toEqual([
    "0.4900",
    "0.3867",
    "0.3400",
    "0.3200",
  ])
})
