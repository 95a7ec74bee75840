import { existsSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { prose, useProjects } from "../../../test/command"

const newProject = useProjects()

/** Writes an app whose `body` runs for each order, and gives the way to replay it. */
async function appWith({ top = "", body, options = "{}" }, orders = 2) {
  const project = await newProject()
  project.install("core")
  const traceIds = await project.record(orders)
  project.write({
    "app.mjs": `
      import { appendFileSync } from "node:fs"
      import { createTracer } from "@bitfab/core"
      const client = createTracer()
      const log = (line) => appendFileSync("log", line + "\\n")
      const marked = (name) =>
        client.withSpan("shop", { name, mockOnReplay: true }, async () => log("ran " + name))
      const lookup = marked("lookup")
      ${top}
      const answer = client.withSpan("shop", { name: "answer" }, async (order) => { ${body} })
      export default { shop: { client, fn: answer, options: ${options} } }`,
  })
  const args = ["--registry", "app.mjs", "shop", "--trace-ids", traceIds.join(",")]
  return {
    ...project,
    args,
    log: () => (existsSync(project.path("log")) ? project.read("log").trim().split("\n") : []),
    async replay(...flags) {
      const run = await project.run([...args, ...flags])
      return { ...run, items: run.stdout ? JSON.parse(run.stdout).items : undefined }
    },
  }
}

function isAlive(pid) {
  try {
    process.kill(Number(pid), 0)
    return !/^\d+ \(.*\) Z/.test(process.getBuiltinModule("fs").readFileSync(`/proc/${pid}/stat`))
  } catch {
    return false
  }
}

const QUEUE = `
  const jobs = []
  setInterval(() => jobs.splice(0).forEach((job) => job()), 5)
  const queued = (job) => new Promise((resolve, reject) => jobs.push(() => job().then(resolve, reject)))`

describe("an item in its own process", () => {
  it("finds its recording through a queue made at import, and shares no module's cache", async () => {
    const app = await appWith({
      top: `${QUEUE}\nlet cached\nconst loadedOn = new Date().toDateString()`,
      body: `cached ??= queued(() => lookup({ order })).then((status) => "Order " + order + " has " + status)
             if (loadedOn !== new Date().toDateString()) log("loaded on another day")
             return cached`,
      options: `{ onItemFinish: () => log("finished in " + process.pid) }`,
    })
    const { code, items } = await app.replay()
    expect(code).toBe(0)
    expect(items).toMatchObject([
      { result: "Order 1 has shipped", sameOutput: true, fidelity: { level: "exact" } },
      { result: "Order 2 has shipped", sameOutput: true, fidelity: { level: "exact" } },
    ])
    const [first] = app.log()
    expect(app.log()).toEqual([expect.stringMatching(/^finished in/), first])
  })

  it("has such a call blocked when the process is shared, and stores no original", async () => {
    const app = await appWith({
      top: QUEUE,
      body: "await queued(() => lookup({ order })).catch(() => {})",
    })
    const { code, items } = await app.replay("--no-isolate", "--gate", "strict")
    expect(code).toBe(2)
    for (const { fidelity } of items) expect(fidelity.misses[0].reason).toBe("outside-item")
    expect(app.log()).toEqual([])
    const { items: newest } = await app
      .run(["--registry", "app.mjs", "shop", "--dry-run"])
      .then(({ stdout }) => JSON.parse(stdout))
    expect(newest).toHaveLength(2)
  })

  it("is failed by a marked call that the app makes as it loads, which does not run", async () => {
    const app = await appWith({ top: `void marked("announce")()`, body: "return 1" }, 1)
    const { code, items } = await app.replay("--gate", "strict")
    expect(code).toBe(2)
    expect(items[0].fidelity.misses).toMatchObject([{ name: "announce", reason: "outside-item" }])
    expect(app.log()).toEqual([])
  })

  it("is already sealed while it waits for its turn", async () => {
    const top = `
      import { spawnSync } from "node:child_process"
      import { readFileSync } from "node:fs"
      const timer = setInterval(() => {
        if (!spawnSync("true").error) return
        clearInterval(timer)
        log(process.pid)
      }, 50)
      log("loaded")
      const others = () => readFileSync("log", "utf8").match(/\\d+/g)?.filter((pid) => pid != process.pid)`
    // The first item ends only once the worker and the waiting process have both been blocked.
    const body = `
      clearInterval(timer)
      while (!(others()?.length >= 2)) await new Promise((resolve) => setTimeout(resolve, 50))
      log(process.pid)`
    const app = await appWith({ top, body })
    const { items } = await app.replay("--concurrency", "1", "--item-timeout", "60")
    expect(items.map(({ error }) => error)).toEqual([null, null])
  })

  it("fails alone when it exits, throws from a timer, or waits for nothing", async () => {
    const body = `
      if (order === 1) process.exit(3)
      if (order === 2) setTimeout(() => { throw new Error("Lost at postgres://app:Dbp4ssW0rd@db") })
      if (order <= 3) await new Promise(() => {})
      return lookup({ order })`
    const { code, items, stdout, stderr } = await (await appWith({ body }, 4)).replay()
    expect(code).toBe(0)
    expect(stdout + stderr).not.toContain("Dbp4ssW0rd")
    expect(stderr).toContain("Not compared: 3 crashed.")
    expect(items.map(({ error }) => error)).toEqual([
      expect.stringContaining("exit code 3"),
      "Lost at postgres://app:<bitfab:redacted>@db",
      expect.stringContaining("a promise that nothing will settle"),
      null,
    ])
  })

  it("is stopped in a busy loop by the time-out", async () => {
    const app = await appWith({ body: "log(process.pid); for (;;);" }, 1)
    const { items } = await app.replay("--item-timeout", "1")
    expect(items[0].error).toContain("timed out after 1000 ms")
    expect(app.log().filter(isAlive)).toEqual([])
  })

  it.each(["SIGTERM", "SIGKILL"])("does not outlive a command that gets %s", async (signal) => {
    const body = `
      const { spawn } = await import("node:child_process")
      log(process.pid + "\\n" + spawn("sleep", ["600"]).pid)
      for (;;);`
    const app = await appWith({ body }, 1)
    const running = app.start([...app.args, "--network", "open"])
    await expect.poll(() => app.log()).toHaveLength(2)
    expect(app.log().filter(isAlive)).toHaveLength(2)
    running.child.kill(signal)
    await running.finished
    await expect.poll(() => app.log().filter(isAlive)).toEqual([])
  })

  it("does not start after the code was edited, and the run resumes once that is undone", async () => {
    const body = `if (order === 1) appendFileSync("app.mjs", "// edited"); return lookup({ order })`
    const app = await appWith({ body })
    const source = app.read("app.mjs")
    const stopped = await app.replay("--concurrency", "1", "--attempts", "2")
    expect(stopped.code).toBe(2)
    expect(prose(stopped.stderr)).toContain("app.mjs changed during the run")
    const [, experimentId] = /--resume (\S+)/.exec(stopped.stderr)
    const resume = ["--registry", "app.mjs", "shop", "--resume", experimentId, "--no-isolate"]
    expect((await app.run(resume)).stderr).toMatch(/error: .*code/)
    app.write({ "app.mjs": source })
    expect(JSON.parse((await app.run(resume)).stdout).items).toHaveLength(4)
  })

  it("runs in the debugger's process when one is listening", async () => {
    const top = `${QUEUE}\nconst inspector = await import("node:inspector")`
    const body = "await queued(() => lookup({ order })); return inspector.url() !== undefined"
    const app = await appWith({ top, body })
    const { stdout } = await app.run(app.args, { NODE_OPTIONS: "--inspect=127.0.0.1:0" })
    expect(JSON.parse(stdout).items).toMatchObject([{ result: true }, { result: true }])
  })
})
