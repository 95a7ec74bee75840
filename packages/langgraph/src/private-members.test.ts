import { MemorySaver } from "@langchain/langgraph"
import { createAgent } from "langchain"
import { expect, test, vi } from "vitest"
import { ask, openAi, rawGraph, setUp, tracer } from "../test/weather"

// LangChain logs each error that a callback raises.
vi.spyOn(console, "error").mockImplementation(() => {})

test("a replay stops the tools of a graph that does not show its nodes", async () => {
  const { bitfab, getWeather, replay, toolRuns } = setUp()
  const graph = rawGraph(openAi(), [getWeather])
  Object.assign(graph.builder, { nodes: {} })
  const { invoke } = bitfab.instrument(graph)
  await invoke(ask("Oslo"))
  expect((await replay(invoke)).errorKind).toBe("miss")
  expect(toolRuns).toHaveLength(1)
})

test("the middleware stops a replay on a thread whose checkpointer it cannot see", async () => {
  const { bitfab, key, replay } = setUp()
  const hiding = {
    ...bitfab.middleware,
    wrapModelCall(request, handler) {
      const { __pregel_checkpointer, ...configurable } = request.runtime.configurable
      const runtime = { ...request.runtime, configurable }
      return bitfab.middleware.wrapModelCall({ ...request, runtime }, handler)
    },
  }
  const agent = createAgent({
    model: openAi(),
    middleware: [hiding],
    checkpointer: new MemorySaver(),
  })
  const run = tracer.withSpan(key, (city) =>
    agent.invoke(ask(city), { configurable: { thread_id: "a" } }),
  )
  await run("Oslo")
  expect((await replay(run)).error).toContain("instrument(graph)")
})

test("a replay stops an agent whose checkpointer cannot be replaced", async () => {
  const { bitfab, replay } = setUp()
  const checkpointer = new MemorySaver()
  const agent = createAgent({ model: openAi(), checkpointer })
  const setter = vi.spyOn(Object.getPrototypeOf(agent), "checkpointer", "set").mockReturnValue()
  const { invoke } = bitfab.instrument(agent)
  setter.mockRestore()
  const run = (input) => invoke(input, { configurable: { thread_id: "a" } })
  await run(ask("Oslo"))
  const put = vi.spyOn(checkpointer, "put")
  expect((await replay(run)).errorKind).toBe("miss")
  expect(put).not.toHaveBeenCalled()
})
