import { randomUUID } from "node:crypto"
import { getCurrentTrace } from "@bitfab/core"
import { gateChat, recallOrders, replayAndGate } from "@bitfab/test-support"
import { MemorySession } from "@openai/agents"
import { describe, expect, test } from "vitest"
import { fake, server, setUp, tracer } from "../test/weather"

recallOrders(fake)

const graders = { "Knows the order": ({ output }) => output.includes("A-1") }
const REPLIES = ["Orders: A-1", "Orders: A-1,A-2", "Orders: A-1,A-2"]

async function recordChat() {
  const { agent, bitfab, key } = setUp()
  const table = new Map()
  /** Like a session in a database, which an app opens anew for each request. */
  class StoredSession {
    constructor(readonly id) {}
    getSessionId = async () => this.id
    getItems = async () => table.get(this.id) ?? []
    addItems = async (items) => void table.set(this.id, [...(await this.getItems()), ...items])
  }
  const chatWith = (optionsOf) =>
    tracer.withSpan(key, async (sessionId, text) => {
      getCurrentTrace().setSessionId(sessionId)
      return (await bitfab.wrapRun(agent, text, optionsOf(sessionId))).finalOutput
    })
  const chat = chatWith((id) => ({ session: new StoredSession(id) }))
  const sessionId = randomUUID()
  for (const text of ["I ordered A-1", "And A-2", "Where are they?"]) await chat(sessionId, text)
  const before = structuredClone(table)

  async function run(fn, options = {}) {
    const settings = { graders, conversations: true, ...options }
    const { gate, items } = await replayAndGate(server, tracer, key, fn, settings)
    expect(table).toEqual(before)
    return { gate, replies: items.map(({ result }) => result), items }
  }
  return { key, chat, chatWith, run, StoredSession }
}

describe("a whole conversation", () => {
  test("continues the session that its replayed turns left", async () => {
    const { chat, chatWith, run } = await recordChat()
    const { items, ...twice } = await run(chat, { attempts: 2 })
    expect(twice).toEqual({ gate: "ok", replies: [...REPLIES, ...REPLIES] })
    expect(items.flatMap(({ fidelity }) => fidelity.unused)).toEqual([])

    const session = new MemorySession()
    const adaptInputs = ([id, text], { previous }) => [id, previous.length > 0 ? text : "A-7"]
    const adapted = await run(
      chatWith(() => ({ session })),
      { adaptInputs },
    )
    expect(adapted.replies.at(-1)).toBe("Orders: A-7,A-2")
    expect(await session.getItems()).toEqual([])
  })

  test("fails a change that forgets earlier turns, which passes turn by turn", async () => {
    const { chatWith, run, StoredSession } = await recordChat()
    const changes = [
      () => ({ session: new StoredSession(randomUUID()) }),
      (sessionId) => ({ session: new MemorySession({ sessionId }) }),
    ]
    for (const forgetful of changes.map(chatWith)) {
      expect((await run(forgetful, { conversations: false })).gate).toBe("ok")
      const replies = ["Orders: A-1", "Orders: A-2", "Orders: null"]
      expect(await run(forgetful)).toMatchObject({ gate: "failed", replies })
    }
  })
})

test("the command passes the unchanged agent, and fails one that forgets", async () => {
  const { key } = await recordChat()
  await tracer.flush()
  const registry = new URL("../test/chat-registry.ts", import.meta.url)
  expect(await gateChat(registry, server, fake, key)).toEqual([0, 1])
})
