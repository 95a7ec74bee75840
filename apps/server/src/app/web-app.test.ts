import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { gunzipSync, gzipSync } from "node:zlib"
import { startTestServer, temporaryFolder } from "@bitfab/test-support"
import { Hono } from "hono"
import { afterAll, beforeAll, expect, test } from "vitest"
import { mountWebApp } from "./web-app"

const html = "<!doctype html><title>app</title>"
const script = "console.log(1)"
const folder = temporaryFolder()

function appServing(root) {
  const app = new Hono()
  app.onError((error, context) => context.json({ error: error.message }, error.status))
  mountWebApp(app, root)
  return app
}

beforeAll(() => {
  mkdirSync(join(folder.path, "assets"))
  writeFileSync(join(folder.path, "index.html"), html)
  writeFileSync(join(folder.path, "assets/main-1a2b.js"), script)
  writeFileSync(join(folder.path, "assets/main-1a2b.js.gz"), gzipSync(script))
})
afterAll(folder.remove)

test.each(["/", "/traces", "/traces/abc?span=1", "/experiments/a/traces/b", "/settings"])(
  "%s gets the app, under a policy that allows no inline script and no other host",
  async (path) => {
    const response = await appServing(folder.path).request(path)
    expect(await response.text()).toBe(html)
    expect(response.headers.get("cache-control")).toBe("no-cache")
    const policy = response.headers.get("content-security-policy")
    expect(policy).toContain("default-src 'none'; script-src 'self';")
    expect(policy).toContain("frame-ancestors 'none'")
    expect(policy).not.toMatch(/unsafe|\*|https?:|data:/)
  },
)

test("an asset is cached for good, and compressed for a browser that accepts it", async () => {
  const app = appServing(folder.path)
  const headers = { "accept-encoding": "gzip, br" }
  const compressed = await app.request("/assets/main-1a2b.js", { headers })
  expect(compressed.headers.get("cache-control")).toContain("immutable")
  expect(compressed.headers.get("content-encoding")).toBe("gzip")
  expect(compressed.headers.get("content-type")).toContain("javascript")
  expect(gunzipSync(await compressed.arrayBuffer()).toString()).toBe(script)
  expect(await (await app.request("/assets/main-1a2b.js")).text()).toBe(script)
})

test.each(["/assets/old.js", "/assets/..%2findex.html"])("%s is an uncached 404", async (path) => {
  const response = await appServing(folder.path).request(path)
  expect(response.status).toBe(404)
  expect(response.headers.get("cache-control")).toBeNull()
})

test("without a build, a page says how to make one", async () => {
  const response = await appServing(join(folder.path, "absent")).request("/traces")
  expect((await response.json()).error).toContain("npm run build")
})

test("the server's other paths never get the app", async () => {
  const server = await startTestServer()
  const headers = { authorization: `Bearer ${server.config.apiKey}` }
  try {
    for (const path of ["/api", "/api/sdk/nope", "/v1/traces", "/mcp", "/metrics", "/healthz"]) {
      const response = await fetch(server.url + path, { headers })
      await response.body?.cancel()
      expect(response.headers.get("content-type") ?? "", path).not.toContain("html")
    }
    const unknown = await fetch(`${server.url}/api/nope`, { headers })
    expect([unknown.status, await unknown.json()]).toEqual([404, { error: expect.any(String) }])
  } finally {
    await server.close()
  }
})
