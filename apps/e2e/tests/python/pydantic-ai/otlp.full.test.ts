import { Bitfab } from "@bitfab/sdk"
import {
  installPython,
  pythonOutput,
  startFakeModel,
  startTestServer,
  storedSpans,
} from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const python = await installPython(import.meta.dirname)
const [server, model] = await Promise.all([startTestServer(), startFakeModel()])
afterAll(() => Promise.all([server.close(), model.close()]))

test("a Pydantic AI run arrives live over OTLP, and its tool call answers a replay", async () => {
  const said = await pythonOutput(
    python(["agent.py"], {
      MODEL_URL: `${model.url}/v1`,
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${server.url}/v1/traces`,
      OTEL_EXPORTER_OTLP_TRACES_HEADERS: `Authorization=Bearer%20${server.config.apiKey}`,
      OTEL_RESOURCE_ATTRIBUTES: "bitfab.trace_function_key=weather",
    }),
  )
  expect(said).toBe("It is sunny in Zürich.")
  const { traces } = await server.api.http.request("POST /traces/list", {})
  expect(traces).toMatchObject([
    {
      status: "completed",
      traceFunctionKey: "weather",
      tokens: { input: 20, output: 10 },
      costUsd: expect.closeTo(0.00015, 8),
      replayable: true,
    },
  ])
  const { tree, spans } = await storedSpans(server, traces[0].id)
  expect(tree).toEqual([
    "agent invoke_agent weather",
    "  llm chat gpt-4o",
    "  function getWeather",
    "  llm chat gpt-4o",
  ])
  expect(spans[0].output).toBe(said)

  const bitfab = new Bitfab(server.config)
  const options = { name: "getWeather", mockOnReplay: true }
  const getWeather = bitfab.withSpan("weather", options, (_query: { city: string }) => {
    throw new Error("The tool ran.")
  })
  const agent = (city: string) => getWeather({ city })
  const { items } = await bitfab.replay("weather", agent, { codeChangeFiles: [] })
  expect(items).toMatchObject([{ error: null, result: { city: "Zürich", celsius: 21 } }])
})
