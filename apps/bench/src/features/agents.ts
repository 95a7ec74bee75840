// The app that the suite records and replays, in its own process and through `bitfab-replay`.
import { randomUUID } from "node:crypto"
import { type Bitfab, getCurrentTrace } from "@bitfab/sdk"

/** Makes `calls` calls of one kind. `shopUrl` answers any request with JSON. */
type Agent = (calls: number, shopUrl: string) => Promise<unknown>

export interface Pipeline {
  client: Bitfab
  traceFunctionKey: string
  fn: Agent
}

async function repeat(times: number, step: (at: number) => unknown): Promise<number> {
  for (let at = 0; at < times; at++) await step(at)
  return times
}

/** By trace function key. Where `isChanged`, some make calls that their originals did not. */
export function createAgents(client: Bitfab, isChanged: boolean): Record<string, Pipeline> {
  const echo = async (input: object): Promise<object> => ({ ...input, ok: true })
  const standIn = { effect: "write", onMiss: async () => ({ ok: true }) } as const
  const lookUp = client.withSpan("tools", { name: "lookUp", mockOnReplay: "read" }, echo)
  const notify = client.withSpan("tools", { name: "notify", mockOnReplay: standIn }, echo)
  const refund = client.withSpan("tools", { name: "refund", mockOnReplay: "write" }, echo)
  const shopFetch = client.wrapFetch(fetch)
  const create = async (request: { model: string; messages: object[] }): Promise<object> => ({
    model: request.model,
    choices: [{ message: { role: "assistant", content: randomUUID() } }],
  })
  const complete = client.wrapOpenAI(create)
  const history: number[] = []

  const agents: Record<string, Agent> = {
    guard: (calls, url) => repeat(calls, async (at) => (await fetch(`${url}/stock/${at}`)).json()),
    async clock(calls) {
      const readings = Array.from({ length: calls * 100 }, () => new Date().toISOString())
      return Date.parse(readings[0] ?? "")
    },
    fresh: (calls) => repeat(calls, () => refund({ key: randomUUID(), at: new Date() })),
    fetch: (calls, url) =>
      repeat(calls, async (at) => {
        const init = { method: "POST", body: JSON.stringify({ order: at }) }
        return (await shopFetch(`${url}/refunds`, init)).json()
      }),
    effects: (calls) =>
      repeat(calls / 2, async (order) => {
        await lookUp({ order, withNotes: isChanged })
        await notify({ order, text: isChanged ? "It is on its way" : "It was sent" })
      }),
    models: (calls) =>
      repeat(calls, (at) =>
        complete({ model: "gpt-4o", messages: [{ role: "user", content: `Summarize ${at}` }] }),
      ),
    miss: (calls) =>
      repeat(calls, (order) => refund({ order, cents: isChanged && order === calls - 1 ? 0 : 99 })),
    async chat(turn) {
      getCurrentTrace()?.setSessionId("chat")
      await lookUp({ turn })
      return history.push(turn)
    },
    async ticket(order) {
      await lookUp({ order })
      if (isChanged && order % 7 === 0) await notify({ order })
      if (isChanged && order % 31 === 0) await refund({ order })
      return `Order ${order} ${order % (isChanged ? 12 : 5) ? "was sent" : "is lost"}`
    },
  }
  return Object.fromEntries(
    Object.entries(agents).map(([traceFunctionKey, agent]) => [
      traceFunctionKey,
      { client, traceFunctionKey, fn: client.withSpan(traceFunctionKey, agent) },
    ]),
  )
}
