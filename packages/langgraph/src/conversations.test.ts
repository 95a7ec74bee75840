import { randomUUID } from "node:crypto"
import { gateChat, recallOrders, replayAndGate } from "@bitfab/test-support"
import { MemorySaver } from "@langchain/langgraph"
import { describe, expect, test } from "vitest"
import { ask, fake, openAi, server, setUp, tracer } from "../test/weather"

recallOrders(fake)

const on = (thread_id) => ({ configurable: { thread_id } })
const graders = {
  "Knows the order": ({ output }) => /Orders: A-1/.test(JSON.stringify(output.messages.at(-1))),
}

/** Like a checkpointer on a database: all its instances share their storage. */
function storedSaverClass() {
  const [storage, writes] = [{}, {}]
  return class StoredSaver extends MemorySaver {
    storage = storage
    writes = writes
  }
}

async function recordChat(create) {
  const { bitfab, key, traces } = setUp()
  const StoredSaver = storedSaverClass()
  const live = new StoredSaver()
  const build = (checkpointer) => bitfab[create]({ model: openAi(), tools: [], checkpointer })
  const agent = await build(live)
  const thread = on(randomUUID())
  for (const text of ["I ordered A-1", "And A-2", "Where are they?"]) {
    await agent.invoke(ask(text), thread)
  }
  const stored = () => JSON.stringify([live.storage, live.writes])
  const before = stored()
  async function run(fn, options = {}) {
    const settings = { graders, conversations: true, ...options }
    const { gate, items } = await replayAndGate(server, tracer, key, fn, settings)
    expect(stored()).toBe(before)
    const replies = items.map(({ result }) => result?.messages.at(-1).text)
    return { gate, replies, items }
  }
  return { key, agent, build, thread, run, traces, StoredSaver, live }
}

describe.each(["createAgent", "createDeepAgent"])("%s in a whole conversation", (create) => {
  const REPLIES = ["Orders: A-1", "Orders: A-1,A-2", "Orders: A-1,A-2"]

  test("continues the thread that its replayed turns left", async () => {
    const { agent, build, thread, run, StoredSaver } = await recordChat(create)
    const { items, ...twice } = await run(agent.invoke, { attempts: 2 })
    expect(twice).toEqual({ gate: "ok", replies: [...REPLIES, ...REPLIES] })
    expect(items.flatMap(({ fidelity }) => fidelity.unused)).toEqual([])

    const adaptInputs = (args, { previous }) =>
      previous.length > 0 ? args : [ask("I ordered A-7")]
    const builtAnew = async (input) => (await build(new StoredSaver())).invoke(input, thread)
    expect((await run(builtAnew, { adaptInputs })).replies.at(-1)).toBe("Orders: A-7,A-2")
  })

  test("deletes only its own copy of a thread that the app resets", async () => {
    const { agent, thread, run, live } = await recordChat(create)
    async function resetting(input) {
      await live.deleteThread(thread.configurable.thread_id)
      return agent.invoke(input, thread)
    }
    const replies = ["Orders: A-1", "Orders: A-2", "Orders: null"]
    expect(await run(resetting)).toMatchObject({ gate: "failed", replies })
    expect((await run(resetting, { conversations: false })).gate).toBe("failed")
  })

  test("fails a change that forgets earlier turns, which passes turn by turn", async () => {
    const { agent, build, thread, run } = await recordChat(create)
    const changes = [
      (input) => agent.invoke(input, on(randomUUID())),
      async (input) => (await build(new MemorySaver())).invoke(input, thread),
    ]
    for (const forgetful of changes) {
      expect((await run(forgetful, { conversations: false })).gate).toBe("ok")
      const replies = ["Orders: A-1", "Orders: A-2", "Orders: null"]
      expect(await run(forgetful)).toMatchObject({ gate: "failed", replies })
    }
  })

  test("starts from the thread that its first remaining turn found", async () => {
    const { agent, run, traces } = await recordChat(create)
    await server.api.traces.delete([(await traces())[0].id])
    expect(await run(agent.invoke)).toMatchObject({ gate: "ok", replies: REPLIES.slice(1) })
  })
})

test("the command passes the unchanged agent, and fails one that forgets", async () => {
  const { key } = await recordChat("createAgent")
  await tracer.flush()
  const registry = new URL("../test/chat-registry.ts", import.meta.url)
  expect(await gateChat(registry, server, fake, key)).toEqual([0, 1])
})
