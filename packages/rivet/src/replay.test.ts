import { chatLoop, describeReplayScenario, postChat, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { InMemoryActor } from "../test/in-memory-actor"
import { BitfabRivetIntegration, createTracer } from "./index"

const server = await startTestServer()
const tracer = createTracer(server.config)
afterAll(() => server.close())

await describeReplayScenario({
  tracer,
  readsResults: true,
  run(agent, order) {
    const rivet = new BitfabRivetIntegration(tracer, agent.key, agent.options)
    const client = { create: (body) => postChat(agent, body) }
    const complete = tracer.wrapOpenAI(client.create)
    function callTool(name, input) {
      const { run } = agent.tools.find((tool) => tool.name === name)
      return rivet.wrapEffect(name, name === "lookUp" ? "read" : "write", run)(input)
    }
    const action = rivet.wrapAction((_, asked) => chatLoop(agent, asked, complete, callTool))
    return action(new InMemoryActor({}), order)
  },
})

test("refuses a write that a replay would run, and an unknown type of effect", () => {
  const options = { mockToolsOnReplay: { "*": { onMiss: "live" } } }
  const rivet = new BitfabRivetIntegration(tracer, "cart", options)
  expect(() => rivet.wrapEffect("pay", "write", () => {})).toThrow('"pay" is a write')
  expect(() => rivet.wrapEffect("pay", "pure", () => {})).toThrow('"read", "write" or "model"')
  expect(() => new BitfabRivetIntegration(tracer, "cart", { mockEffectsOnReplay: "read" })).toThrow(
    "a list of",
  )
})
