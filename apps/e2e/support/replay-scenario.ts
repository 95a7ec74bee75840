import { randomUUID } from "node:crypto"
import type { IntegrationOptions, Tracer, UserValue } from "@bitfab/core"
import type { ReplayItem, ReplayOptions } from "@bitfab/replay"
import { replayAll, startEndpoint, startFakeModel } from "./integrations"
import { followInstructions, type ScenarioAgent } from "./scenario-agent"

export interface ScenarioFramework {
  tracer: Tracer
  /** Builds the agent and runs it as the root of a trace. It returns the framework's own result. */
  run(agent: ScenarioAgent, order: string): unknown
  /** Reads a result to its end, as an app would. */
  finish?(result: UserValue, stream: boolean): unknown
  streams?: boolean
  /** The name by which options and spans know a tool, if that is not its own. */
  toolName?(name: string): string
  /** The agent's own code reads its tools' results, so a new write has no stand-in. */
  readsResults?: boolean
  /** Its model calls can be reused only all together. */
  reusesWholeRuns?: boolean
}

type Change = Partial<ScenarioAgent> & { price?(order: string): string | Promise<string> }

/** Defines the tests of effects and of `reuseModels` that every framework must pass. */
export async function describeReplayScenario(framework: ScenarioFramework): Promise<void> {
  const { afterAll, describe, expect, onTestFinished, test } = await import("vitest")
  const { tracer, toolName = (name) => name } = framework
  const fake = await startFakeModel()
  afterAll(fake.close)
  let asked: string[] = []
  let ran: string[] = []
  followInstructions(fake, (order) => asked.push(order))

  const effects = (settings: Record<string, unknown>): IntegrationOptions => ({
    mockToolsOnReplay: Object.fromEntries(
      Object.entries(settings).map(([name, setting]) => [toolName(name), setting as UserValue]),
    ),
  })

  function agentWith(key: string, { price = () => "$5", ...change }: Change): ScenarioAgent {
    const bodies = { lookUp: (order: string) => `${order} shipped`, refund: () => "paid", price }
    const tools = Object.entries(bodies).map(([name, body]) => ({
      name,
      description: name,
      async run({ order }: { order: string }) {
        ran.push(name)
        return body(order)
      },
    }))
    const options = effects({ lookUp: "read", refund: "write" })
    const text = { instructions: "Be brief. Use lookUp.", orderDescription: "The order" }
    const model = { url: fake.url, model: "m", stream: false }
    return { tracer, key, options, tools, ...text, ...model, ...change }
  }

  /** Records one trace for each order. Returns a function that replays them all after a change. */
  async function record(original: Change, orders = ["A1"]) {
    const key = randomUUID()
    const agent = agentWith(key, original)
    for (const order of orders) {
      const result = await framework.run(agent, order)
      await framework.finish?.(result, agent.stream)
    }
    return async (change: Change | ((order: string) => Change), options: ReplayOptions = {}) => {
      asked = []
      ran = []
      const run = (input: UserValue): unknown => {
        const order = input.messages?.[0].content ?? input
        const changed = typeof change === "function" ? change(order) : change
        return framework.run(agentWith(key, { ...original, ...changed }), order)
      }
      const settings = { limit: orders.length, ...options }
      return (await replayAll(tracer, key, run, settings)) as [ReplayItem, ...ReplayItem[]]
    }
  }

  const reuse = { reuseModels: true }
  const toldModel = (): string =>
    JSON.stringify(Object(fake.mock.getLastRequest()?.body).messages.at(-1))

  describe.each(framework.streams ? [false, true] : [false])(
    "a replay (streamed: %s)",
    (stream) => {
      test("never runs a write, recorded or new", async () => {
        const replayWith = await record({ stream, instructions: "Use refund." })
        const [unchanged] = await replayWith({})
        expect(unchanged).toMatchObject({
          error: null,
          fidelity: { level: "live", newActions: [] },
        })
        expect([ran, toldModel()]).toEqual([[], expect.stringContaining("paid")])

        const [item] = await replayWith({ instructions: "Use refund refund." })
        expect(ran).toEqual([])
        expect(item.fidelity.newActions).toEqual([
          { name: toolName("refund"), input: [{ order: "A1" }] },
        ])
        if (framework.readsResults) return expect(item.errorKind).toBe("miss")
        expect(item).toMatchObject({ error: null, fidelity: { level: "assumed" } })
        expect(asked).toHaveLength(3)
        expect(toldModel()).toContain(JSON.stringify('{"ok":true}'))
      })

      test("runs a read only if it has no recording, and a pure tool always", async () => {
        const options = effects({ lookUp: "read", price: "pure" })
        const replayWith = await record({ stream, options, instructions: "Use price." })
        const [item] = await replayWith({ instructions: "Use price lookUp." })
        expect(item).toMatchObject({ error: null, fidelity: { level: "live", newActions: [] } })
        expect([ran, toldModel()]).toEqual([
          ["price", "lookUp"],
          expect.stringContaining("shipped"),
        ])

        await (await record({ stream, options }))({})
        expect([ran, toldModel()]).toEqual([[], expect.stringContaining("shipped")])
      })

      test("stops at a new call of an undeclared tool, and calls the model no more", async () => {
        const [item] = await (await record({ stream }))({ instructions: "Use price lookUp." })
        expect(item).toMatchObject({ errorKind: "miss", fidelity: { level: "diverged" } })
        expect([ran, asked]).toEqual([[], ["A1"]])
        if (framework.readsResults) return
        expect(item.fidelity.misses[0]?.toolEntry).toContain(toolName("price"))
      })

      test("keeps a pure tool from writing over the network", async () => {
        const shop = await startEndpoint(() => ({}))
        onTestFinished(shop.close)
        const options = effects({ price: "pure" })
        const replayWith = await record({ stream, options, instructions: "Use price." })
        const price = () => fetch(shop.url, { method: "POST" }).then(String, String)
        const [item] = await replayWith({ price })
        expect(item.fidelity.misses).toMatchObject([{ reason: "network" }])
        expect([shop.requestCount(), asked]).toEqual([0, ["A1"]])
      })

      test("of unchanged code with reuseModels is exact, the same, and free", async () => {
        const replayWith = await record({ stream, instructions: "Use lookUp refund." })
        const [item] = await replayWith({}, reuse)
        expect(item).toMatchObject({ error: null, fidelity: { level: "exact", unused: [] } })
        expect([asked, ran, item.tokens?.total ?? 0]).toEqual([[], [], 0])
        expect(JSON.stringify(item.output)).toContain("A1 shipped paid")
        expect(item.output).toEqual(item.originalOutput)
      })
    },
  )

  describe("reuseModels", () => {
    test("calls the model in only the 3 of 50 traces that a change reaches", async () => {
      const orders = Array.from({ length: 50 }, (_, index) => `A${index}`)
      const reached = ["A17", "A3", "A42"]
      const replayWith = await record({}, orders)
      const change = (order: string): Change =>
        reached.includes(order) ? { instructions: "Apologize. Use lookUp." } : {}
      const items = await replayWith(change, reuse)
      expect(asked.sort()).toEqual(reached.flatMap((order) => [order, order]))
      const levels = items.map(({ fidelity }) => fidelity.level).sort()
      expect(levels).toEqual([...Array(47).fill("exact"), "live", "live", "live"])
    })

    test("goes live for any change to the request", async () => {
      const replayWith = await record({})
      const { tools } = agentWith("", {})
      const changes: Change[] = [
        { instructions: "Be kind. Use lookUp." },
        { model: "other" },
        { tools: tools.map((tool) => ({ ...tool, description: "New" })) },
        { tools: tools.slice(0, 2) },
        { orderDescription: "The order's id" },
      ]
      for (const change of changes) {
        const [item] = await replayWith(change, reuse)
        expect(item).toMatchObject({ error: null, fidelity: { level: "live" } })
        expect(asked, JSON.stringify(change)).toHaveLength(2)
      }
    })

    test("shows the model what a changed pure tool now returns", async () => {
      const options = effects({ price: "pure" })
      const replayWith = await record({ options, instructions: "Use price." })
      const [item] = await replayWith({ price: () => "$6" }, reuse)
      expect(JSON.stringify(item.output)).toContain("$6")
      expect(asked).toHaveLength(framework.reusesWholeRuns ? 2 : 1)
      expect(item.tokens?.input).toBe(10 * asked.length)
    })

    test("shows the model an override of a tool", async () => {
      const match = ({ spanName }: { spanName: string }): boolean => spanName === toolName("lookUp")
      const value = framework.reusesWholeRuns
        ? { content: [{ type: "text", text: "lost" }] }
        : "lost"
      const [item] = await (await record({}))({}, { ...reuse, mockOverride: { match, value } })
      expect(JSON.stringify(item.output)).toContain("lost")
    })
  })

  test.each([
    [{ mockTools: false }, "mockToolsOnReplay"],
    [effects({ refund: { effect: "write", onMiss: "live" } }), "would run for real"],
    [effects({ refund: "writes" }), '"pure", "read", "write"'],
  ])("refuses the options %j", async (options, advice) => {
    const agent = agentWith(randomUUID(), { options: options as IntegrationOptions })
    await expect(async () => framework.run(agent, "A1")).rejects.toThrow(advice)
  })
}
