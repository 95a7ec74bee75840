import { randomBytes } from "node:crypto"
import { expect, test } from "vitest"
import { useServer } from "../test/harness"

const newApp = useServer()

function newAgent(app, onReply = (_reply) => {}) {
  const model = app.tool("model", async (messages) => ({
    message: { role: "assistant", content: `${messages.length} `.padEnd(1000, "word ") },
  }))
  return async () => {
    const messages = []
    for (let step = 0; step < 30; step++) {
      const reply = await model(messages)
      messages.push(structuredClone(reply.message))
      onReply(reply)
    }
    return messages
  }
}

test("code that changes what it is handed leaves the rest of the recording as it was", async () => {
  const app = newApp()
  const traceIds = [await app.record(newAgent(app))]
  const spoil = (reply) => Object.assign(reply.message, { content: "changed" })
  const intact = ({ spans }) => {
    const messages = spans.slice(1).flatMap(({ input }) => input[0])
    const isIntact = messages.every(({ content }) => content.length === 1000)
    for (const message of messages) message.content = "changed"
    return isIntact
  }
  const graders = { first: intact, second: intact }
  const { items } = await app.replay(newAgent(app, spoil), { traceIds, attempts: 2, graders })
  const passed = { original: { verdict: "pass" }, replay: { verdict: "pass" } }
  const item = { error: null, sameOutput: true, graderResults: [passed, passed] }
  expect(items).toMatchObject([item, item])
  const inputsOf = async (traceId) => (await app.spansOf(traceId)).map(({ input }) => input)
  expect(await inputsOf(items[1].traceId)).toEqual(await inputsOf(traceIds[0]))
})

test("an image of 20 MB is replayed, and told from one that differs in a byte", async () => {
  const app = newApp()
  const look = app.tool("look", async (image) => image.length)
  const image = randomBytes(20e6)
  const traceIds = [await app.record((given) => look(given), image)]
  const replayed = async (fn) => (await app.replay(fn, { traceIds })).items[0]
  expect(await replayed((given) => look(given))).toMatchObject({ error: null, result: 20e6 })
  const flipped = (given) => look(given.fill(given[1e7] ^ 1, 1e7, 1e7 + 1))
  expect((await replayed(flipped)).errorKind).toBe("miss")
})
