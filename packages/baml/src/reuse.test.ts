import { randomUUID } from "node:crypto"
import { join } from "node:path"
import { replayAll, startFakeModel, startTestServer } from "@bitfab/test-support"
import { setLogLevel } from "@boundaryml/baml"
import { afterAll, describe, expect, test, vi } from "vitest"
import { generateClient } from "../test/generate-client"
import { BitfabBamlIntegration, createTracer } from "./index"

const server = await startTestServer()
const model = await startFakeModel()
const tracer = createTracer(server.config)
afterAll(() => Promise.all([server.close(), model.close()]))
const env = {
  BAML_LOG: "off",
  BOUNDARY_API_KEY: undefined,
  MODEL_URL: `${model.url}/v1`,
  MODEL_KEY: "unused",
}
for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
setLogLevel("off")

async function clientWith(edit) {
  const project = await generateClient(edit)
  afterAll(project.remove)
  return (await import(join(project.path, "baml_client/index.ts"))).b
}

const original = await clientWith()
const reworded = await clientWith((source) => source.replace("}}{{ city }}", "}}Near {{ city }}"))
const retyped = await clientWith((source) => source.replace("-> string", "-> int"))
const { wrapBAML } = new BitfabBamlIntegration(tracer)

/** Records a call for each city. Returns a function that replays them with another `ask`. */
async function record(ask, cities = ["Oslo"]) {
  const key = randomUUID()
  for (const city of cities) await tracer.withSpan(key, ask)(city)
  return async (changed) => {
    const before = model.requestCount()
    const settings = { reuseModels: true, limit: cities.length }
    const items = await replayAll(tracer, key, tracer.withSpan(key, changed), settings)
    return { items, requests: model.requestCount() - before }
  }
}

describe.each([
  ["a call", (b) => wrapBAML(b, b.Forecast)],
  ["a stream", (b) => (city) => wrapBAML(b, b.stream.Forecast)(city).getFinalResponse()],
])("reuseModels, for %s", (_, use) => {
  const forecastOf = (b) => (city) => use(b)(city)

  test("makes no request for unchanged code, and one for a changed word in the prompt", async () => {
    const replayWith = await record(forecastOf(original))
    const unchanged = await replayWith(forecastOf(original))
    expect(unchanged).toMatchObject({
      requests: 0,
      items: [{ output: "It is sunny in Oslo.", fidelity: { level: "exact" } }],
    })
    expect(unchanged.items[0].tokens?.total ?? 0).toBe(0)
    expect(await replayWith(forecastOf(reworded))).toMatchObject({
      requests: 1,
      items: [{ output: "It is sunny in Near Oslo.", fidelity: { level: "live" } }],
    })
  })

  test("parses the reused reply with the changed types", async () => {
    const replayWith = await record(forecastOf(original))
    expect(await replayWith(forecastOf(retyped))).toMatchObject({
      requests: 0,
      items: [{ error: expect.stringContaining("int") }],
    })
  })
})

test("reuseModels calls the model in only the 3 of 50 traces that a change reaches", async () => {
  const forecast = wrapBAML(original, original.Forecast)
  const cities = Array.from({ length: 50 }, (_, index) => `city ${index}`)
  const replayWith = await record((city) => forecast(city), cities)
  const { items, requests } = await replayWith((city) => forecast(city.replace(/ [123]$/, "")))
  expect(requests).toBe(3)
  expect(items.filter(({ fidelity }) => fidelity.level === "exact")).toHaveLength(47)
})

test("reuseModels answers a stored function until its source changes", async () => {
  const stored = (word) => {
    const prompt = `function Forecast(city: string) -> string {
      client Fake
      prompt #"{{ _.role("user") }}${word} {{ city }}"#
    }
    client<llm> Fake {
      provider "openai-generic"
      options {
        base_url "${model.url}/v1"
        model "small"
      }
    }`
    const lookupFunction = async () => ({ id: "f", prompt })
    const baml = new BitfabBamlIntegration(tracer, undefined, { lookupFunction })
    return (city) => baml.call("Forecast", { city })
  }
  const replayWith = await record(stored("Near"))
  expect((await replayWith(stored("Near"))).requests).toBe(0)
  expect((await replayWith(stored("In"))).requests).toBe(1)
})

test("refuses an option that it does not take", () => {
  expect(() => wrapBAML(original, original.Forecast, { mock: true })).toThrow("mockOnReplay")
  expect(() => new BitfabBamlIntegration(tracer, "k", { mockOnReplay: true })).toThrow(
    "mockModelsOnReplay",
  )
})
