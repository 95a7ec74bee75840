import { existsSync } from "node:fs"
import { ingestTraces } from "@bitfab/test-support"
import { describe, expect, it } from "vitest"
import { prose, useProjects } from "../../../test/command"
import { initRepository } from "../../../test/repository"

const newProject = useProjects()

const REGISTRY = "apps/agent/registry.ts"
const WORDING = "packages/wording/index.js"
const wording = (brokenOrder = 0) =>
  `export const say = (order, status) => "Order " + order + (order === ${brokenOrder} ? " is lost" : " has " + status)`

const registry = ({ top = "", body = "", grader = "/shipped/.test(output)", times = 1 } = {}) => `
import { createTracer } from "@bitfab/core"
import { say } from "@shop/wording"
${top}
const client = createTracer()
const refund = client.withSpan("shop", { name: "refund", mockOnReplay: "write" }, async (order: number) => {
  return order * ${times}
})
const answer = client.withSpan("shop", { name: "answer" }, async (order: number) => {
  ${body}
  return say(order, await refund(order))
})
const graders = { "Says it shipped": ({ output }) => ${grader} }
export default { shop: { client, fn: answer, options: { graders } } }`

/** A monorepo whose agent uses a workspace package. `onBase` is committed to main. */
async function shopWith(onBase = {}, orders = [1]) {
  const project = await newProject()
  const repository = initRepository(project.folder)
  project.install("core")
  repository.link("node_modules/@shop/wording", "../../packages/wording")
  project.write({
    ".gitignore": "node_modules\ndist\n*.log\nreport.md",
    "package.json": '{ "type": "module" }',
    "package-lock.json": "{}",
    "packages/wording/package.json":
      '{ "name": "@shop/wording", "type": "module", "main": "index.js" }',
    [WORDING]: wording(),
    [REGISTRY]: registry(),
    ...(typeof onBase === "function" ? onBase(project) : onBase),
  })
  repository.commit()
  const traces = await ingestTraces(
    project,
    orders.map((order) => ({
      ...{ key: "shop", name: `Order ${order}`, rootName: "answer", input: [order] },
      children: [{ name: "refund", input: [order], output: "shipped" }],
      output: `Order ${order} has shipped`,
    })),
  )
  const args = ["--registry", REGISTRY, "shop"]
  return {
    ...project,
    ...repository,
    args,
    traceIds: traces.map(({ traceId }) => traceId),
    async replay(...flags) {
      const { code, stdout, stderr } = await project.run([...args, ...flags])
      const findings = async () =>
        (await project.api.experiments.getGateSummary(JSON.parse(stdout).experimentId)).findings
      return { code, report: prose(stderr), findings }
    },
  }
}

const CONFIRM = ["--against", "main", "--gate", "confirmed"]

describe("a replay against the base", () => {
  it("fails for a break in a workspace package, which the base does not share", async () => {
    const shop = await shopWith({}, [1, 2])
    shop.write({ [WORDING]: wording(2) })
    const { code, report, findings } = await shop.replay(...CONFIRM)
    expect(code, report).toBe(1)
    expect(await findings()).toMatchObject([
      {
        confirmation: { finding: "regressed", base: { passed: 1 }, head: { passed: 0 } },
      },
    ])
    expect(report).toContain(`--against main --trace-ids ${shop.traceIds[1]} --gate confirmed`)
    expect(report).not.toContain(shop.traceIds[0])
    expect(shop.worktrees()).toEqual([])
  })

  it("passes a break that the base has too, by the working tree's graders", async () => {
    const shop = await shopWith({ [WORDING]: wording(1), [REGISTRY]: registry({ grader: "true" }) })
    shop.write({ [REGISTRY]: registry() })
    const { code, report, findings } = await shop.replay(...CONFIRM)
    expect(code, report).toBe(0)
    expect(await findings()).toMatchObject([{ confirmation: { finding: "same-on-base" } }])
  })

  it("runs a prepared checkout with its own build and its own adaptInputs", async () => {
    const shop = await shopWith({ [WORDING]: 'export * from "./dist/index.js"' })
    const built = "packages/wording/dist/index.js"
    shop.git("worktree", "add", "--quiet", "--detach", "base")
    shop.link("base/node_modules/@shop/wording", "../../packages/wording")
    shop.write({
      [built]: wording(1),
      [`base/${built}`]: wording(),
      [`base/${REGISTRY}`]: registry({ body: "order = order.id" }).replace(
        "{ graders }",
        "{ adaptInputs: ([id]) => [{ id }] }",
      ),
    })
    const { code, report } = await shop.replay("--against-dir", "base", "--gate", "confirmed")
    expect(code, report).toBe(1)
    expect(shop.worktrees()).toHaveLength(1)
  })

  it("stops when the base crashes for want of a file that git ignores", async () => {
    const body = '(await import("node:fs")).readFileSync("prices.log")'
    const shop = await shopWith({ [REGISTRY]: registry({ body }), "prices.log": "" })
    shop.write({ [WORDING]: wording(1) })
    const { code, report } = await shop.replay(...CONFIRM)
    expect(report).toMatch(/uses prices.log, which the base lacks.*--against-dir/)
    expect(code).toBe(2)
  })

  it("stops when the base imports the working tree's code in the middle of an item", async () => {
    const shop = await shopWith(({ path }) => ({
      [REGISTRY]: registry({
        body: `const { say } = await import(${JSON.stringify(path(WORDING))})`,
      }),
    }))
    shop.write({ [WORDING]: wording(1) })
    const { code, report } = await shop.replay(...CONFIRM)
    expect(report).toContain(`The base loaded ${WORDING} from the working tree`)
    expect(code).toBe(2)
  })

  it("reports a changed tool as never run, behind its mock, and passes the gate", async () => {
    const shop = await shopWith()
    shop.write({ [REGISTRY]: registry({ times: 100 }), "unused.ts": "export const a = 1" })
    const { code, report } = await shop.replay(
      "--against",
      "main",
      "--gate",
      "confirmed",
      "--markdown",
      "report.md",
    )
    for (const text of [report, shop.read("report.md")]) {
      expect(text).toContain(`${REGISTRY}:7 never ran, behind the mocked call "refund"`)
      expect(text).toContain("unused.ts was never loaded")
    }
    expect(code).toBe(0)
    expect(shop.worktrees()).toEqual([])
  })

  it.each([
    ["a signal", (child) => child.kill("SIGTERM"), 143],
    ["its worker is killed", (_child, workerPid) => process.kill(workerPid, "SIGKILL"), 2],
  ])("removes the worktree after %s, and resumes", async (_, stop, exitCode) => {
    const shop = await shopWith()
    const body = `writeFileSync("worker.log", String(process.ppid)); if (process.env.HANGS) await new Promise(() => setInterval(() => {}, 1000))`
    shop.write({ [REGISTRY]: registry({ top: 'import { writeFileSync } from "node:fs"', body }) })
    const running = shop.start([...shop.args, "--against", "main"], { HANGS: "1" })
    await expect.poll(() => shop.read("worker.log"), { timeout: 100_000 }).toMatch(/^\d+$/)
    const [worktree] = shop.worktrees()
    expect(existsSync(worktree)).toBe(true)
    stop(running.child, Number(shop.read("worker.log")))
    const { code, stderr } = await running.finished
    expect(code).toBe(exitCode)
    expect([existsSync(worktree), shop.worktrees()]).toEqual([false, []])
    const [, experimentId] = /shop --against main --resume (\S+)/.exec(stderr)
    const resumed = await shop.replay(...CONFIRM, "--resume", experimentId)
    expect(resumed.code, resumed.report).toBe(0)
  })

  it("lets shards share a base's commit, though each has its own worktree, and no other", async () => {
    const shop = await shopWith()
    const shard = (part, ref) => shop.replay("--against", ref, "--run-id", "r", "--shard", part)
    const other = shop.git("commit-tree", "-m", "Other", "main^{tree}")
    expect((await shard("1/2", "main")).code).toBe(0)
    expect(await shard("2/2", other)).toMatchObject({
      code: 2,
      report: expect.stringMatching(/error: .*started with: against/),
    })
    expect((await shard("2/2", "main")).code).toBe(0)
  })
})

describe("a base that is refused before the experiment starts", () => {
  it.each([
    [
      "loads the working tree's code",
      ({ path }) => ({ [REGISTRY]: registry({ top: `import ${JSON.stringify(path(WORDING))}` }) }),
      `The base loaded ${WORDING} from the working tree`,
    ],
    [
      "lacks the pipeline",
      { [REGISTRY]: "export default {}" },
      'The base (main) cannot run this pipeline. Unknown pipeline "shop"',
    ],
  ])("%s", async (_, onBase, message) => {
    const shop = await shopWith(onBase)
    shop.write({ [REGISTRY]: registry() })
    const { code, report } = await shop.replay("--against", "main")
    expect(report).toContain(message)
    expect(report).not.toContain("Experiment:")
    expect([code, shop.worktrees()]).toEqual([2, []])
  })

  it("needs a build", async () => {
    const shop = await shopWith({ [WORDING]: 'export * from "./dist/index.js"' })
    shop.write({ "packages/wording/dist/index.js": wording() })
    const { code, report } = await shop.replay("--against", "main")
    expect(report).toMatch(/uses packages\/wording\/dist\/index.js.*--against-dir/)
    expect(code).toBe(2)
  })
})
