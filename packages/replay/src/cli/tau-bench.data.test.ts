import { readFileSync } from "node:fs"
import { ingestTraces, testDataPath } from "@bitfab/test-support"
import { expect, it } from "vitest"
import { useProjects } from "../../test/command"

const newProject = useProjects()
const TRIALS = [0, 1, 2, 3]

// Four trials of one unchanged agent on 25 tasks of Sierra's tau-bench: every difference is noise.
const RUNS = testDataPath("tau-bench-airline/runs.json")
const REGISTRY = `
  import { readFileSync } from "node:fs"
  import { createTracer } from "@bitfab/core"
  const runs = JSON.parse(readFileSync(${JSON.stringify(RUNS)}, "utf8"))
  const fn = (task, trial) => runs.find((run) => run.task_id === task && run.trial === trial).reward
  const optionsFactory = ({ params: { trials } }) => ({
    attempts: trials.length,
    concurrency: { primitive: "async" },
    adaptInputs: ([task], { attempt }) => [task, trials[attempt]],
    graders: { "The task is solved": ({ output }) => output === 1 },
  })
  export default { airline: { client: createTracer(), fn, traceFunctionKey: "airline", optionsFactory } }`

async function replayTrials(originalTrial, trials) {
  const project = await newProject()
  project.install("core")
  project.write({ "registry.mjs": REGISTRY })
  const originals = JSON.parse(readFileSync(RUNS, "utf8"))
    .filter((run) => run.trial === originalTrial)
    .map((run) => ({ key: "airline", input: [run.task_id], output: run.reward }))
  await ingestTraces(project, originals)
  const args = ["--limit", "25", "--param", `trials=[${trials}]`, "--gate", "significant"]
  const run = await project.run(["--registry", "registry.mjs", "airline", ...args])
  return {
    ...run,
    comparison: await project.api.experiments.compare(JSON.parse(run.stdout).experimentId),
  }
}

const others = (trial) => TRIALS.filter((other) => other !== trial)
const PAIRS = TRIALS.flatMap((trial) => others(trial).map((other) => [trial, [other]]))
const SPLITS = TRIALS.map((trial) => [trial, others(trial)])

it.each([...PAIRS, ...SPLITS])(
  "trial %i replayed as %j passes the significant gate, though some tasks regressed",
  async (original, trials) => {
    const { code, stderr } = await replayTrials(original, trials)
    expect(stderr).toMatch(/\nNo clear change\n.* over 25 traces/)
    expect(stderr).toMatch(/ [1-5] regressed/)
    expect(code).toBe(0)
  },
)

it("gives pass^1 to pass^4 over the four trials", async () => {
  const { stderr, comparison } = await replayTrials(0, TRIALS)
  const passAtAll = comparison.passAtAll.map((value) => value.toFixed(4))
  expect(passAtAll).toEqual(["0.4900", "0.3867", "0.3400", "0.3200"])
  expect(stderr).toContain("pass^4 is 32%")
})
