import { existsSync } from "node:fs"
import { createRequire } from "node:module"
import { join } from "node:path"
import { repositoryRoot, startEndpoint } from "@bitfab/test-support"
import { describe, expect, it, onTestFinished } from "vitest"
import { useProjects } from "../../../test/command"

const newProject = useProjects()
const POOL = createRequire(join(repositoryRoot, "package.json")).resolve("tinypool")

const JOBS = `
  const { appendFileSync } = require("node:fs")
  const { createTracer } = require("@bitfab/core")
  const client = createTracer()
  const marked = (name) =>
    client.withSpan("shop", { name, mockOnReplay: true }, async () => appendFileSync("ran", name))
  exports.pay = (name) => client.withSpan("shop", () => marked(name)())().catch(() => client.flush())
  exports.payUncaught = marked("uncaught")
  exports.send = (method) => fetch(process.env.SHOP_URL, { method }).then(() => Date.now(), () => {})`

// An item ends soon after its first miss, so each of four threads waits until all have started.
const PAY = `
  const { appendFileSync, statSync } = require("node:fs")
  const { pay } = require("./jobs.cjs")
  appendFileSync("started", ".")
  const timer = setInterval(() => {
    if (statSync("started").size < 4) return
    clearInterval(timer)
    pay(require("node:worker_threads").workerData)
  }, 20)`

/** Replays one order with an app whose threads run the jobs above. */
async function replayWith({ top = "", body }, ...flags) {
  const project = await newProject()
  const shop = await startEndpoint(() => ({}))
  onTestFinished(shop.close)
  project.install("core")
  await project.record(1)
  project.write({
    "jobs.cjs": JOBS,
    "pay.cjs": PAY,
    "app.mjs": `
      import { once } from "node:events"
      import { SHARE_ENV, Worker } from "node:worker_threads"
      import { createTracer } from "@bitfab/core"
      import Pool from ${JSON.stringify(POOL)}
      const run = (script, options) => once(new Worker(script, options), "exit")
      ${top}
      const fn = async () => { ${body} }
      export default { shop: { client: createTracer(), fn, traceFunctionKey: "shop" } }`,
  })
  const run = await project.run(["--registry", "app.mjs", "shop", ...flags], { SHOP_URL: shop.url })
  expect(run.code, run.stderr).toBe(0)
  expect(existsSync(project.path("ran"))).toBe(false)
  const originals = await project.server.services.db
    .selectFrom("traces")
    .select("id")
    .where("organizationId", "=", project.organizationId)
    .where("experimentId", "is", null)
    .execute()
  expect(originals).toHaveLength(1)
  const [item] = JSON.parse(run.stdout).items
  return { item, missed: item.fidelity.misses.map(({ name }) => name), shop }
}

describe("a worker thread of the app", () => {
  it("has its marked calls blocked however it was started, which fails the item", async () => {
    const body = `
      const execArgv = ["--conditions=bitfab-source"]
      await Promise.all([
        run("./pay.cjs", { workerData: "file" }),
        run("./pay.cjs", { workerData: "options", execArgv, env: {} }),
        run(
          'new (require("node:worker_threads").Worker)("./pay.cjs", { workerData: "nested" }); require("./pay.cjs")',
          { eval: true, workerData: "eval", env: SHARE_ENV },
        ),
      ])`
    const { item, missed } = await replayWith({ body })
    expect(missed.sort()).toEqual(["eval", "file", "nested", "options"])
    expect(item).toMatchObject({ errorKind: "miss", fidelity: { level: "diverged" } })
    expect(item.error).toContain("in a worker thread")
  })

  it("meets the item's network and date, in a pool that was made at import", async () => {
    const top = `const pool = new Pool({ filename: process.cwd() + "/jobs.cjs", maxThreads: 1 })`
    const body = `
      const aheadMs = (await pool.run("GET", { name: "send" })) - Date.now()
      await pool.run("POST", { name: "send" })
      return aheadMs`
    const { item, missed, shop } = await replayWith({ top, body })
    const { host } = new URL(shop.url)
    expect(missed).toEqual([`POST ${host}`])
    expect(item.fidelity.unrecorded).toMatchObject([{ name: `GET ${host}` }])
    expect(shop.requestCount()).toBe(1)
    // The real date is ahead of the item's by at least the time that the command took to start.
    expect(item.result).toBeLessThan(100)
  })

  it("does not end a shared process by dying of a blocked call", async () => {
    const body = `
      const worker = new Worker('require("./jobs.cjs").payUncaught()', { eval: true })
      await new Promise((resolve) => worker.on("exit", resolve))`
    expect((await replayWith({ body }, "--no-isolate")).missed).toEqual(["uncaught"])
  })
})
