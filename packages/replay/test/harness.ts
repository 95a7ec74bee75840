import { randomUUID } from "node:crypto"
import { createTracer, getCurrentSpan } from "@bitfab/core"
import { startEndpoint, startTestServer, type TestServer } from "@bitfab/test-support"
import { afterAll, afterEach, beforeAll, beforeEach, onTestFinished, vi } from "vitest"
import { replay } from "../src/index"

/** One real server for the file. Each `newApp()` has a tracer and a function key of its own. */
export function useServer() {
  let server: TestServer
  beforeAll(async () => {
    server = await startTestServer()
  })
  afterAll(() => server.close())
  beforeEach(() => {
    vi.stubEnv("BITFAB_DISABLE_GIT_STATE", "1")
    vi.stubEnv("BITFAB_DISABLE_CODE_CHANGE_CAPTURE", "1")
  })
  afterEach(() => {
    vi.unstubAllEnvs()
    vi.restoreAllMocks()
  })

  return function newApp(config = {}) {
    const key = `agent-${randomUUID()}`
    const client = createTracer({ ...server.config, ...config })
    const app = {
      server,
      api: server.api,
      key,
      client,
      /** A traced function that is marked for mocking, unless `options` says otherwise. */
      tool: (name, body, options = {}) =>
        client.withSpan(key, { name, mockOnReplay: true, ...options }, body),
      /** Records one run of `fn`, even one that throws, and returns its trace id. */
      async record(fn, ...args) {
        let traceId = ""
        const root = client.withSpan(key, { name: "root" }, async (...given) => {
          traceId = getCurrentSpan().traceId
          return fn(...given)
        })
        await root(...args).catch(() => {})
        await client.flush()
        return traceId
      },
      /** Records a run that took place `days` ago, by its own clock and by its spans' times. */
      async recordDaysAgo(days, fn, ...args) {
        const agoMs = days * 86_400_000
        const RealDate = Date
        const now = () => RealDate.now() - agoMs
        class PastDate extends RealDate {
          static now = now
          constructor(...given) {
            super(...(given.length > 0 ? given : [now()]))
          }
        }
        const traceId = await app.record(
          async (...given) => {
            globalThis.Date = PastDate
            try {
              return await fn(...given)
            } finally {
              globalThis.Date = RealDate
            }
          },
          ...args,
        )
        await server.services.db
          .updateTable("spans")
          .set((column) => ({
            startedAtUs: column("startedAtUs", "-", agoMs * 1000),
            endedAtUs: column("endedAtUs", "-", agoMs * 1000),
          }))
          .where("traceId", "=", traceId)
          .execute()
        return traceId
      },
      replay: (fn, options = {}) => replay(client, key, fn, options),
      /** Records `original`, replays `changed` against it, and returns the one item. */
      async roundTrip(original, changed = original, options = {}) {
        const traceIds = [await app.record(original)]
        return (await app.replay(changed, { traceIds, ...options })).items[0]
      },
      async dataset(traceIds) {
        const saved = await server.api.datasets.save({ traceFunctionKey: key, name: randomUUID() })
        await server.api.datasets.addTraces(saved.dataset.id, traceIds)
        return saved.dataset.id
      },
      /** The server's row for each finished pair. */
      storedItems: (experimentId) =>
        server.services.db
          .selectFrom("experimentItems")
          .selectAll()
          .where("experimentId", "=", experimentId)
          .execute(),
      async spansOf(traceId) {
        const request = { traceIds: [traceId] }
        const { recordings } = await server.api.http.request("POST /traces/recordings", request)
        return recordings[0].spans
      },
    }
    return app
  }
}

/**
 * Stands in front of a server for one test, and answers the routes named in `routes` itself. A
 * route that returns a number fails with that status; one that returns nothing is passed on.
 */
export async function startProxy(serviceUrl, routes) {
  const proxy = await startEndpoint(async (body, response, { url = "", method, headers }) => {
    const answer = await routes[url.replace("/api/sdk", "")]?.(body)
    if (typeof answer === "object") return answer
    response.statusCode = answer ?? 200
    if (answer) return { error: "The proxy refused it." }
    const passed = await fetch(serviceUrl + url, {
      method,
      headers: { authorization: `${headers.authorization}`, "content-type": "application/json" },
      body: method === "GET" ? undefined : JSON.stringify(body),
    })
    response.statusCode = passed.status
    return passed.json()
  })
  onTestFinished(proxy.close)
  return proxy.url
}

export function silenceWarnings() {
  return vi.spyOn(console, "warn").mockImplementation(() => {})
}

/** A promise that the test resolves when it chooses. */
export function latch() {
  let resolve = () => {}
  const promise = new Promise<void>((settle) => {
    resolve = settle
  })
  return { promise, resolve }
}
