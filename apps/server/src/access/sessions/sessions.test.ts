import { startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const server = await startTestServer()
afterAll(() => server.close())

const call = (method, path, headers, body) =>
  fetch(server.url + path, { method, headers, body: JSON.stringify(body) })
const signIn = (body, headers) => call("POST", "/api/session", headers, body)
const cookieOf = (response) => ({ cookie: response.headers.get("set-cookie").split(";")[0] })
const statusWith = async (headers) => (await call("GET", "/api/sdk/me", headers)).status

test("a key signs a browser in with a cookie that scripts and other sites cannot use", async () => {
  const response = await signIn({ apiKey: server.config.apiKey })
  expect(response.headers.get("set-cookie")).toMatch(/HttpOnly.*SameSite=Strict/)
  const cookie = cookieOf(response)
  const write = (headers) =>
    call("POST", "/api/sdk/categories", { ...cookie, ...headers }, { title: "Tone" })
  expect((await write({ origin: server.url })).status).toBe(200)
  expect((await write({ origin: "http://127.0.0.1:1" })).status).toBe(403)
  expect((await write({ origin: "null" })).status).toBe(403)
  expect((await write({ "sec-fetch-site": "same-site" })).status).toBe(403)

  await call("DELETE", "/api/session", cookie)
  expect(await statusWith(cookie)).toBe(401)
})

test("a link works once, and its token is no cookie", async () => {
  const [, token] = (await server.signInLink()).split("#token=")
  expect(await statusWith({ cookie: `bitfab_session=${token}` })).toBe(401)
  expect(await statusWith(cookieOf(await signIn({ token })))).toBe(200)
  expect((await signIn({ token })).status).toBe(401)
})

test("revoking a key ends the sessions that it opened", async () => {
  const { key, secret } = await server.api.http.request("POST /apiKeys", {})
  const cookie = cookieOf(await signIn({ apiKey: secret }))
  await server.api.http.request("DELETE /apiKeys/:keyId", { keyId: key.id })
  expect(await statusWith(cookie)).toBe(401)
})
