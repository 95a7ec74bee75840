import type { storedFunctionContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { findStoredFunction, saveStoredFunction } from "./queries"

export const storedFunctionRoutes: Handlers<typeof storedFunctionContract> = {
  "POST /functions/lookup": async (caller, input) =>
    (await findStoredFunction(caller, input)) ?? {},
  "POST /functions": async (caller, input) => ({
    function: await saveStoredFunction(caller, input),
  }),
}
