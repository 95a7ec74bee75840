import { queryPostgres, sendEvents, startEndpoint, startPostgres } from "@bitfab/test-support"

const DAY_MS = 86_400_000

/** Calls the tool that the ticket names, and then repeats all that it was told. */
function reply({ messages }, response) {
  const [system, user] = messages
  const [name, orderId] = user.content.split(" ")
  const call = { name, arguments: JSON.stringify({ orderId }) }
  const result = messages.find(({ role }) => role === "tool")
  const deltas = result
    ? [{ content: system.content }, { content: ` ${result.content}` }]
    : [{ tool_calls: [{ index: 0, id: `call-${orderId}`, type: "function", function: call }] }]
  const last = { delta: {}, finish_reason: result ? "stop" : "tool_calls" }
  const choices = [...deltas.map((delta) => ({ delta })), last]
  sendEvents(
    response,
    choices.map((choice) => ({ id: "reply", model: "small", choices: [{ index: 0, ...choice }] })),
  )
  response.end("data: [DONE]\n\n")
}

/** All that the app can reach. The order "7-45" is number 7, and was bought 45 days ago. */
export async function startWorld() {
  const database = await startPostgres()
  await queryPostgres(
    database.url,
    `create table changes (id uuid primary key, order_id text, what text, at timestamptz);
     create table shipments (order_id text, status text)`,
  )
  const startedAt = Date.now()
  let posts = 0
  const shop = await startEndpoint((_body, _response, { method, url = "" }) => {
    if (method === "POST") return { id: `re_${++posts}` }
    const [, kind, id = ""] = url.split("/")
    if (kind === "customers") return { name: `Customer ${id}` }
    const [number, daysAgo] = id.split("-").map(Number)
    return { item: `item ${number}`, cents: 500, boughtAt: new Date(startedAt - daysAgo * DAY_MS) }
  })
  const helpdesk = await startEndpoint(() => ({ ticket: ++posts }))
  const model = await startEndpoint(reply)

  return {
    database,
    shop,
    helpdesk,
    model,
    env: {
      DATABASE_URL: database.url,
      SHOP_URL: shop.url,
      HELPDESK_URL: helpdesk.url,
      MODEL_URL: model.url,
    },
    async writes() {
      const [{ rows }] = await queryPostgres(
        database.url,
        "select count(*)::int as rows from changes",
      )
      return { rows, posts }
    },
    async close() {
      await Promise.all([database.remove(), shop.close(), helpdesk.close(), model.close()])
    },
  }
}
