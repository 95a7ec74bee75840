import { HttpClient } from "@bitfab/api"
import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query"
import { parseExactly } from "../lib/exact-json"
import { statusOf } from "./errors"

async function fetchExactly(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request)
  return Object.assign(response, { json: async () => parseExactly(await response.text()) })
}

export const http = new HttpClient({
  cookieAuth: true,
  serviceUrl: location.origin,
  fetch: fetchExactly,
})

/** A session can end at any time. Asking again who is signed in brings up the sign-in page. */
function checkSession(error: Error): void {
  if (statusOf(error) === 401) queryClient.invalidateQueries({ queryKey: ["GET /me"] })
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, { queryKey: [route] }): void {
      if (route !== "GET /me") checkSession(error)
    },
  }),
  mutationCache: new MutationCache({ onError: checkSession }),
  defaultOptions: {
    queries: {
      staleTime: 5000,
      // Asking again after a refusal would clear the sign-in form while a key is being fetched.
      refetchOnWindowFocus: ({ state }) => state.data !== undefined,
      // The server is often on this machine, where being offline does not matter.
      networkMode: "always",
      retry: (failures, error) => failures < 1 && (statusOf(error) ?? 500) >= 500,
    },
    mutations: { networkMode: "always" },
  },
})
