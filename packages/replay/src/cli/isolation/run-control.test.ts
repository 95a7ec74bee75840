import { expect, it } from "vitest"
import { progressEvents, SHOP_REGISTRY, useProjects } from "../../../test/command"

const newProject = useProjects()
const ISOLATED = { ISOLATED: "1" }
const itemsOf = ({ stdout }) => JSON.parse(stdout).items

it("stops its items' processes at a signal, and a resume runs only what is left", async () => {
  const project = await newProject()
  const traceIds = await project.record(2)
  const args = ["--registry", SHOP_REGISTRY, "shop", "--trace-ids", traceIds.join(",")]
  const running = project.start(args, { ...ISOLATED, LINGERS: "2" })
  const latest = () => progressEvents(running.output.stderr).at(-1)
  await expect.poll(() => latest()?.completed, { timeout: 90_000 }).toBe(1)
  running.child.kill("SIGINT")
  // It closes only once every process that shares its stderr has ended.
  expect(await running.finished).toMatchObject({ code: 130, stdout: "" })

  const resumed = await project.shop(["--resume", latest().experimentId], ISOLATED)
  expect(itemsOf(resumed)).toMatchObject([
    { originalTraceId: traceIds[0], carriedOver: true },
    { originalTraceId: traceIds[1], carriedOver: false, result: "Order 2 has shipped" },
  ])
  expect(resumed.code).toBe(0)
})

it("joins the isolated items of two shards in one experiment", async () => {
  const project = await newProject()
  await project.record(2)
  const shard = (index, ...flags) =>
    project.shop(["--shard", `${index}/2`, "--run-id", "pr-9", ...flags], ISOLATED)
  const runs = [await shard(1), await shard(2, "--gate", "strict")]
  expect(runs.map(({ code }) => code)).toEqual([0, 0])
  expect(runs.map((run) => itemsOf(run).length)).toEqual([1, 1])
  const { totals } = await project.api.experiments.getRollup(
    JSON.parse(runs[0].stdout).experimentId,
  )
  expect(totals).toMatchObject({ total: 2, succeeded: 2 })
})

it("transforms the app in an item's process when its entry asks for that", async () => {
  const project = await newProject()
  project.install("core", "transform")
  project.write({
    "package.json": '{ "type": "module" }',
    "cases.jsonl": '{ "input": [2] }',
    "registry.ts": `import { createTracer } from "@bitfab/core"
      const client = createTracer()
      function double(value: number) { return value * Number(process.env.FACTOR) }
      const fn = client.withTrace("math", (value: number) => double(value))
      export default { math: { client, fn, transform: true } }`,
  })
  const math = (flags, FACTOR) =>
    project.run(["--registry", "registry.ts", "math", ...flags], { FACTOR })
  await math(["--transform", "--seed", "cases.jsonl", "--run"], "2")
  expect(itemsOf(await math(["--mock", "all"], "3"))).toMatchObject([
    { result: 4, fidelity: { mocked: 1 } },
  ])
})
