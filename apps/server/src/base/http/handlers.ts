import type { contract, ParsedInput, RouteName, RouteOutput } from "@bitfab/api/contract"
import type { Hono } from "hono"
import type { Caller } from "../scope"

export type App = Hono<{ Variables: { caller: Caller } }>

/** One function for each route of a part of the contract. */
export type Handlers<Part> = {
  [Name in keyof Part & RouteName]: (
    caller: Caller,
    input: ParsedInput<Name>,
  ) => Promise<RouteOutput<Name>>
}

/** The handlers of some routes, where a part of the contract spans layers. */
export type SomeHandlers = Partial<Handlers<typeof contract>>

/** The handler of a route that is only known at run time. */
export type Handler = (caller: Caller, input: unknown) => Promise<object>
