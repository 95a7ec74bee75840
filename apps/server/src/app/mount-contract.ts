import { API_PREFIX } from "@bitfab/api"
import { contract, type Route, type RouteName } from "@bitfab/api/contract"
import type { App, Handler, Handlers } from "../base/http/handlers"
import { readJsonObject } from "../base/http/read-body"
import { readQuery } from "../base/http/read-query"
import { validate } from "../base/http/validate"
import { stringifyExactly } from "../base/lib/exact-json"
import { jsonStream } from "../base/lib/json-stream"
import type { ReadPool } from "./read-threads/read-pool"
import { slowRoutes } from "./read-threads/slow-routes"

/** As in `recordings[0].spans[0]`. */
const RECORDED_SPAN_LEVEL = 4

function parameterCount(route: string): number {
  return route.split(":").length
}

/** A recording can be hundreds of megabytes, so it is written a span or a piece at a time. */
function toBody(route: RouteName, answer: unknown): string | ReadableStream {
  if (route === "POST /traces/recordings") return jsonStream(answer, RECORDED_SPAN_LEVEL)
  return stringifyExactly(answer)
}

export function mountContract(
  app: App,
  handlers: Handlers<typeof contract>,
  readPool: ReadPool,
): void {
  // Hono takes the first match, and "/traces/verdicts" must not be read as a trace id.
  const names = (Object.keys(contract) as RouteName[]).sort(
    (a, b) => parameterCount(a) - parameterCount(b),
  )
  for (const name of names) {
    const [method, path] = name.split(" ") as [string, string]
    const { input }: Route = contract[name]
    const handle = handlers[name] as Handler
    app.on(method, API_PREFIX + path, async (context) => {
      const { req } = context
      const sent = method === "GET" ? readQuery(req.query(), input) : await readJsonObject(req.raw)
      const parsed = validate(input, { ...sent, ...req.param() })
      const { caller } = context.var
      await slowRoutes[name]?.prepare?.(caller, parsed as never)
      const body = readPool.serves(name)
        ? await readPool.read(name, caller, parsed)
        : toBody(name, await handle(caller, parsed))
      return context.body(body, 200, { "content-type": "application/json" })
    })
  }
}
