import { ingestTraces } from "@bitfab/test-support"
import { describe, expect, it } from "vitest"
import { progressEvents, prose, useProjects } from "../../test/command"
import { initRepository } from "../../test/repository"

const newProject = useProjects()
const itemsOf = ({ stdout }) => JSON.parse(stdout).items

/** A chat that keeps its sessions in the module, and fetches one that it has not seen. */
const registry = ({ body = "", keep = "[...history, text]" } = {}) => `
import { existsSync, writeFileSync } from "node:fs"
import { createTracer } from "@bitfab/core"
const client = createTracer()
const load = client.withSpan("chat", { name: "load", mockOnReplay: true }, () => process.exit(9))
let history: string[] | undefined
const chat = client.withSpan("chat", { name: "chat" }, async (text: string) => {
  ${body}
  history ??= await load()
  const reply = "Orders: " + [...history, text].join(" ").match(/A-\\d/g)
  history = ${keep}
  return reply
})
const graders = { "Knows the order": ({ output }) => /A-\\d/.test(output) }
export default { chat: { client, fn: chat, options: { graders } } }`

const FORGETFUL = registry({ keep: "history" })

async function chatWith(code, orders = [1]) {
  const project = await newProject()
  project.install("core")
  project.write({ "package.json": '{ "type": "module" }', "registry.ts": code })
  const turns = orders.flatMap((order) =>
    [`I ordered A-${order}`, "Where is it?", "Cancel it"].map((text, at, texts) => ({
      ...{ key: "chat", name: text, sessionId: `chat-${order}`, input: [text] },
      children: [{ name: "load", input: [], output: texts.slice(0, at) }],
      output: `Orders: A-${order}`,
    })),
  )
  const traceIds = (await ingestTraces(project, turns)).map(({ traceId }) => traceId)
  const args = ["--registry", "registry.ts", "chat"]
  const replay = (flags, env = {}) => project.run([...args, ...flags], env)
  return { ...project, args, traceIds, replay }
}

const WHOLE = ["--conversations", "--gate", "strict"]

describe("--conversations", () => {
  it("fails a change that forgets earlier turns, which passes turn by turn", async () => {
    const chat = await chatWith(FORGETFUL)
    expect((await chat.replay(["--gate", "strict"])).code).toBe(0)
    const { code, stderr } = await chat.replay([...WHOLE, "--markdown", "report.md"])
    expect(code).toBe(1)
    expect(stderr).toContain("Conversations: 1, with 3 turns")
    expect(stderr).toContain(`"Cancel it" (trace ${chat.traceIds[2]}, turn 3 of session "chat-1")`)
    expect(stderr).toContain(`chat --conversations --trace-ids ${chat.traceIds[2]}`)
    expect(chat.read("report.md")).toContain("turn 3 of session")
  })

  it("gives each attempt at a conversation a process of its own", async () => {
    const chat = await chatWith(registry(), [1, 2])
    const run = await chat.replay([...WHOLE, "--attempts", "2"])
    expect(run.code).toBe(0)
    expect(itemsOf(run).map(({ sameOutput }) => sameOutput)).toEqual(Array(12).fill(true))
  })

  it.each([
    ["dies", "process.exit(3)", "The item's process ended"],
    ["is stuck in a loop", "for (;;);", "timed out"],
    ["awaits nothing", "await new Promise(() => {})", "nothing will settle"],
  ])(
    "keeps turn 1 when the process %s in turn 2, and does not reach turn 3",
    async (_, fail, error) => {
      const chat = await chatWith(registry({ body: `if (text === "Where is it?") ${fail}` }))
      const timeout = error === "timed out" ? ["--item-timeout", "3"] : []
      const run = await chat.replay([...WHOLE, ...timeout, "--junit", "junit.xml"])
      expect(itemsOf(run)).toMatchObject([
        { error: null },
        { errorKind: "replay", error: expect.stringContaining(error) },
        { errorKind: "earlier-turn" },
      ])
      expect(run.code).toBe(2)
      expect(prose(run.stderr)).toContain(
        "2 replayed (1 same, 0 changed, 1 errored), 1 not reached",
      )
      expect(prose(run.stderr)).toContain("Not compared: 1 trace after a turn that stopped.")
      expect(chat.read("junit.xml")).toContain(
        '<error message="Not compared (after a turn that stopped): Not run, because turn 2',
      )
    },
  )

  it("resumes a conversation that was cut off from its first turn", async () => {
    const body = `if (process.env.LINGERS && text === "Cancel it") await new Promise((end) => setTimeout(end, 1e5))`
    const chat = await chatWith(registry({ body }))
    const running = chat.start([...chat.args, ...WHOLE], { LINGERS: "1" })
    const latest = () => progressEvents(running.output.stderr).at(-1)
    await expect.poll(() => latest()?.completed, { timeout: 90_000 }).toBe(2)
    running.child.kill("SIGINT")
    const { experimentId } = latest()
    const resume = ["--gate", "strict", "--resume", experimentId]
    expect((await running.finished).stderr).toContain(`chat ${resume.join(" ")}\n`)

    const resumed = await chat.replay(resume)
    expect(resumed.code).toBe(0)
    expect(itemsOf(resumed)).toMatchObject(Array(3).fill({ carriedOver: false, sameOutput: true }))
    expect((await chat.api.experiments.getRollup(experimentId)).totals.total).toBe(3)
  })

  describe("against a base", () => {
    async function against(head) {
      const chat = await chatWith(registry())
      chat.write({ ".gitignore": "node_modules\ncrashed", "package-lock.json": "{}" })
      initRepository(chat.folder).commit()
      chat.write({ "registry.ts": head })
      const run = await chat.replay(["--conversations", "--against", "main", "--gate", "confirmed"])
      const { experimentId } = JSON.parse(run.stdout)
      const { account } = await chat.api.experiments.getGateSummary(experimentId)
      return { ...run, account }
    }

    it("confirms a later turn's regression on whole conversations", async () => {
      const { code, account, stderr } = await against(FORGETFUL)
      expect(account.against).toMatchObject({ findings: { regressed: 2 }, furtherRuns: 3 })
      expect(code).toBe(1)
      expect(stderr).not.toContain("registry.ts:")
    })

    it("compares the turns after a crash that further runs excuse", async () => {
      const body = `if (text === "Where is it?" && !existsSync("crashed")) {
        writeFileSync("crashed", String(Math.random()))
        throw new Error("Overloaded")
      }`
      const { code, account } = await against(registry({ body }))
      expect(account).toMatchObject({ notCompared: [], against: { findings: { flaky: 1 } } })
      expect(code).toBe(0)
    })
  })
})
