import { API_PREFIX } from "@bitfab/api"
import {
  contract,
  type ParsedInput,
  type Route,
  type RouteName,
  type RouteOutput,
} from "@bitfab/api/contract"
import type { Hono } from "hono"
import type { ReadPool } from "../../app/read-threads/read-pool"
import { slowRoutes } from "../../app/read-threads/slow-routes"
import { stringifyExactly } from "../lib/exact-json"
import type { Caller } from "../scope"
import { readJsonObject } from "./read-body"
import { readQuery } from "./read-query"
import { validate } from "./validate"

export type App = Hono<{ Variables: { caller: Caller } }>

/** One function for each route of a part of the contract. */
export type Handlers<Part> = {
  [Name in keyof Part & RouteName]: (
    caller: Caller,
    input: ParsedInput<Name>,
  ) => Promise<RouteOutput<Name>>
}

/** The handler of a route that is only known at run time. */
export type Handler = (caller: Caller, input: unknown) => Promise<object>

function parameterCount(route: string): number {
  return route.split(":").length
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
        : stringifyExactly(await handle(caller, parsed))
      return context.body(body, 200, { "content-type": "application/json" })
    })
  }
}
