import { once } from "node:events"
import { createServer } from "node:http"
import { gzipSync } from "node:zlib"
import SwaggerParser from "@apidevtools/swagger-parser"
import { BitfabApi, BitfabError } from "@bitfab/api"
import { contract } from "@bitfab/api/contract"
import { startTestServer } from "@bitfab/test-support"
import fc from "fast-check"
import { afterAll, describe, expect, onTestFinished, test } from "vitest"
import { MAX_JSON_DEPTH, parseJson } from "./parse-json"

const server = await startTestServer()
afterAll(() => server.close())
const authorization = `Bearer ${server.config.apiKey}`

async function send(path, { headers, ...init } = {}) {
  const response = await fetch(server.url + path, {
    ...init,
    duplex: "half",
    headers: { authorization, ...headers },
  })
  return { status: response.status, body: await response.json() }
}
const post = (body, headers) => send("/api/sdk/categories", { method: "POST", body, headers })
const gzip = { "content-encoding": "gzip" }

describe("a bad request is refused with its cause", () => {
  const huge = Buffer.alloc(17_000_000, " ")
  test.each([
    ["malformed JSON", '{"title":', {}, 400, "not valid JSON"],
    ["not an object", "[]", {}, 400, "must be a JSON object"],
    ["a wrong type", '{"title":5}', {}, 400, "title: "],
    ["bytes that are not UTF-8", Buffer.from('{"title":"\xe9"}', "latin1"), {}, 400, "UTF-8"],
    ["deep nesting", "[".repeat(5_000_000), {}, 400, "nested more than 512"],
    ["too large", huge, {}, 413, "16,000,000 bytes"],
    ["too large, with no length given", new Blob([huge]).stream(), {}, 413, "16,000,000 bytes"],
    ["a gzip bomb", gzipSync(Buffer.alloc(200_000_000), { level: 1 }), gzip, 413, "after gunzip"],
    ["broken gzip", "not gzip", gzip, 400, "not valid gzip"],
    ["another encoding", "{}", { "content-encoding": "br" }, 415, "gzip"],
  ])("%s", async (_name, body, headers, status, cause) => {
    expect(await post(body, headers)).toMatchObject({
      status,
      body: { error: expect.stringContaining(cause) },
    })
  })

  test("each invalid field is also listed by its path, for a form to show", async () => {
    const { body } = await post(JSON.stringify({ description: "x".repeat(10_001) }), {})
    expect(body).toEqual({
      error: "title: is required; description: must have at most 10,000 characters",
      fields: [
        { path: ["title"], problem: "is required" },
        { path: ["description"], problem: "must have at most 10,000 characters" },
      ],
    })
  })

  test("a bad query value or cursor", async () => {
    expect((await send("/api/sdk/scenarios?limit=ten")).body.error).toContain('"limit"')
    expect((await send("/api/sdk/scenarios?cursor=nonsense")).body.error).toContain("cursor")
  })

  test("an unknown path answers JSON", async () => {
    expect(await send("/api/nothing")).toEqual({
      status: 404,
      body: { error: "There is no route GET /api/nothing." },
    })
  })
})

test("a gzipped body with a byte order mark and unknown keys reads like a plain one", async () => {
  const { body } = await post(gzipSync('\uFEFF{"title":"Tone","later":1}'), gzip)
  expect(body.category.title).toBe("Tone")
})

test("brackets inside strings never count as nesting, and those outside always do", () => {
  const tricky = fc.string({
    unit: fc.constantFrom("[", "{", "]", "}", '"', "\\", "a"),
    maxLength: 30,
  })
  const nest = (text, depth) => `${`[${JSON.stringify(text)},`.repeat(depth)}0${"]".repeat(depth)}`
  fc.assert(
    fc.property(tricky, (text) => {
      expect(parseJson(nest(text, MAX_JSON_DEPTH), "It")[0]).toBe(text)
      expect(() => parseJson(nest(text, MAX_JSON_DEPTH + 1), "It")).toThrow("nested more than")
    }),
    { seed: 1 },
  )
})

test("the OpenAPI document is valid, and has every route of the contract", async () => {
  const { body } = await send("/api/openapi.json")
  const { paths } = await SwaggerParser.validate(body, { resolve: { external: false } })
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map(
      (method) =>
        `${method.toUpperCase()} ${path.replace("/api/sdk", "").replace(/\{(\w+)\}/g, ":$1")}`,
    ),
  )
  expect(described.toSorted()).toEqual(Object.keys(contract).toSorted())
})

describe("a client that gets no proper answer says what to do", () => {
  async function clientOf(handler, config) {
    const other = createServer(handler).listen(0, "127.0.0.1")
    await once(other, "listening")
    onTestFinished(() => other.close().closeAllConnections())
    const serviceUrl = `http://127.0.0.1:${other.address().port}`
    return { other, api: new BitfabApi({ apiKey: "key", serviceUrl, ...config }) }
  }

  test("when nothing listens", async () => {
    const { other, api } = await clientOf(() => {})
    await once(other.close(), "close")
    const error = await api.categories.list().catch((thrown) => thrown)
    expect(error).toBeInstanceOf(BitfabError)
    expect(error.message).toMatch(/ECONNREFUSED.*bitfab serve.*BITFAB_SERVICE_URL/)
  })

  test("when something else answers", async () => {
    const { api } = await clientOf((_request, response) => response.end("<html>"))
    await expect(api.categories.list()).rejects.toThrow("is a Bitfab server")
  })

  test("when the answer is late", async () => {
    const { api } = await clientOf(() => {}, { timeout: 50 })
    await expect(api.categories.list()).rejects.toThrow("did not answer within 50 ms")
  })
})
