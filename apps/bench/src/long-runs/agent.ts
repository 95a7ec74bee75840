import type { Wrap } from "../tracing/libraries"
import { latinText } from "../tracing/text"
import { receipt } from "../tracing/workloads"

const REPLY_LENGTH = 400
const RESULT_LENGTH = 2000

export function distinctBytes(steps: number): number {
  return steps * (REPLY_LENGTH + RESULT_LENGTH)
}

export function spansOf(steps: number): number {
  return steps * 2 + 1
}

/** An agent that sends its whole history to the model at each step, and then calls a tool. */
export function buildAgent(
  wrap: Wrap,
  afterStep: () => Promise<unknown>,
  system = "Be brief.",
): (steps: number) => Promise<unknown> {
  const answer = (length: number) => async (_input: unknown) => ({
    id: receipt(),
    content: latinText(length),
  })
  const model = wrap("model", answer(REPLY_LENGTH))
  const tool = wrap("tool", answer(RESULT_LENGTH))
  return async (steps) => {
    const history: { role: string; content: string }[] = []
    for (let step = 0; step < steps; step++) {
      // Frameworks rebuild the messages for each call, so nothing can go by an object's identity.
      const messages = history.map((message) => ({ ...message }))
      const reply = await model({ model: "a-model", system, messages })
      history.push({ role: "assistant", content: reply.content })
      history.push({ role: "tool", content: (await tool({ query: "orders", step })).content })
      await afterStep()
    }
    return { id: receipt() }
  }
}
