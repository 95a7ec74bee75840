import { randomBytes } from "node:crypto"
import { startEndpoint, startTestServer } from "@bitfab/test-support"
import fc from "fast-check"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { captureWarnings, runProgram } from "../../test/program"
import { startTracing } from "../../test/sink"
import { createTracer, getCurrentSpan } from "../index"

const server = await startTestServer()
afterAll(() => server.close())

const message = (n) => ({ role: "user", content: `${n} `.padEnd(2400, "word "), at: undefined })
const history = (length) => Array.from({ length }, (_, n) => message(n))

/** The real server behind a relay. `fault` may answer with a status, or lose the server's answer. */
async function startRelay(fault = (_path, _body) => undefined) {
  const requests = []
  const relay = await startEndpoint(async (body, response, { url, headers }) => {
    const request = { url, bytes: Number(headers["content-length"]), status: 0 }
    requests.push(request)
    const failure = await fault(url, body)
    response.statusCode = request.status = failure === "lost" ? 503 : (failure ?? 200)
    if (typeof failure === "number") return { error: "Refused by the relay." }
    const answer = await fetch(server.url + url, {
      method: "POST",
      headers: { authorization: headers.authorization, "content-type": "application/json" },
      body: JSON.stringify(body),
    })
    if (!failure) response.statusCode = request.status = answer.status
    return answer.json()
  })
  onTestFinished(relay.close)
  const tracer = createTracer({ ...server.config, serviceUrl: relay.url })
  const sentBytes = () => requests.reduce((sum, { bytes }) => sum + bytes, 0)
  return { tracer, requests, sentBytes }
}

/** Calls a model with each input, and returns the trace's id. */
async function record(tracer, inputs, afterStep = async (_step) => {}) {
  const model = tracer.withSpan("k", { name: "model" }, (_input) => "ok")
  const traceId = await tracer.withSpan("k", async () => {
    for (const [step, input] of inputs.entries()) {
      model(input)
      await afterStep(step)
    }
    return getCurrentSpan().traceId
  })()
  await tracer.flush(60_000)
  return traceId
}

async function storedInputs(tracer, traceId) {
  const answer = await server.api.http.request("POST /traces/recordings", { traceIds: [traceId] })
  return answer.recordings[0].spans
    .filter(({ name }) => name === "model")
    .map(({ input, inputMeta }) => tracer.codec.decode({ json: input, meta: inputMeta })[0])
}

const growing = (steps) => Array.from({ length: steps }, (_, step) => history(step + 1))

test.each([
  ["after each step", 60, true],
  ["in one burst of several batches", 300, false],
])("a history that is sent %s goes once", async (_name, steps, flushes) => {
  const { tracer, sentBytes } = await startRelay()
  const inputs = growing(steps).map((messages) => messages.slice(-60))
  const traceId = await record(tracer, inputs, async () => flushes && tracer.flush())
  expect(sentBytes()).toBeLessThan(3 * steps * 2400)
  expect(await storedInputs(tracer, traceId)).toEqual(inputs)
})

test("an image of 20 MB goes once, and comes back whole", async () => {
  const { tracer, sentBytes } = await startRelay()
  const image = randomBytes(20 * 2 ** 20)
  const traceId = await record(tracer, [{ image }, { image, again: true }])
  expect(sentBytes()).toBeLessThan(image.length * 1.34)
  const stored = await storedInputs(tracer, traceId)
  expect(stored.map((input) => image.equals(input.image))).toEqual([true, true])
})

test("screenshots that fill most of the queue still go once each", async () => {
  const { tracer, sentBytes } = await startRelay()
  const images = Array.from({ length: 16 }, () => randomBytes(2_250_000).toString("base64"))
  const screenshot = tracer.withSpan("k", { name: "screenshot" }, (step) => images[step])
  const model = tracer.withSpan("k", { name: "model" }, (_images) => "click")
  tracer.withSpan("k", () => {
    const seen = []
    for (const step of images.keys()) model(seen.push(screenshot(step)) && seen.slice(-3))
  })()
  expect(await tracer.flush(60_000)).toBe(true)
  expect(sentBytes()).toBeLessThan(images.length * 3.1e6)
})

test("what is stored is what was recorded, whichever requests fail or lose their answer", async () => {
  captureWarnings()
  const faults = fc.array(fc.constantFrom(undefined, undefined, "lost", 503, 400, 404, 409, 413), {
    minLength: 12,
    maxLength: 12,
  })
  const inputs = growing(10)
  await fc.assert(
    fc.asyncProperty(faults, async (planned) => {
      const { tracer } = await startRelay(() => planned.shift())
      const traceId = await record(tracer, inputs, () => tracer.flush(60_000))
      const stored = await storedInputs(tracer, traceId).catch(() => [])
      expect(stored).toEqual(stored.map(({ length }) => history(length)))
      expect(stored.length).toBeGreaterThanOrEqual(10 - tracer.deliveryStats.droppedSpans)
    }),
    { seed: 1, numRuns: 8 },
  )
})

test("pieces that the server has lost are sent again", async () => {
  const { tracer, requests } = await startRelay()
  const forget = async (step) => {
    await tracer.flush()
    if (step === 5) await server.services.db.deleteFrom("spans").execute()
    if (step === 5) await server.services.db.deleteFrom("pieces").execute()
  }
  const traceId = await record(tracer, growing(10), forget)
  expect(requests.filter(({ status }) => status === 409)).toHaveLength(1)
  expect(await storedInputs(tracer, traceId)).toEqual(growing(10).slice(6))
})

test("a server that stops taking the shared form gets every span whole, with a warning", async () => {
  const warnings = captureWarnings()
  let isOlder = false
  const { tracer, requests } = await startRelay((path) =>
    isOlder && path.endsWith("/shared") ? 404 : undefined,
  )
  const traceId = await record(tracer, growing(10), async (step) => {
    await tracer.flush()
    isOlder = step >= 4
  })
  expect(requests.filter(({ status }) => status === 404)).toHaveLength(2)
  expect(await storedInputs(tracer, traceId)).toEqual(growing(10))
  expect(warnings).toEqual([expect.stringMatching(/traces\/shared: the server answered 404/)])
})

test.each([400, 401, 403, 404])("one passing %i costs no large value", async (status) => {
  let refusals = 1
  const { tracer } = await startRelay((path) =>
    path.endsWith("/shared") && refusals-- > 0 ? status : undefined,
  )
  const input = { image: randomBytes(4e6).toString("base64") }
  expect(await storedInputs(tracer, await record(tracer, [input]))).toEqual([input])
  expect(refusals).toBeLessThan(0)
})

test("large values are whole again as soon as a proxy stops refusing everything", async () => {
  captureWarnings()
  let isDown = false
  const { tracer } = await startRelay(() => (isDown ? 404 : undefined))
  await record(tracer, growing(10))
  isDown = true
  await record(tracer, growing(10), () => tracer.flush())
  isDown = false
  const input = { image: randomBytes(4e6).toString("base64") }
  expect(await storedInputs(tracer, await record(tracer, [input]))).toEqual([input])
})

test("a server that makes no offer gets every copy, within its limits", async () => {
  const { sink, tracer, recorded } = await startTracing()
  await record(tracer, growing(100))
  expect((await recorded()).slice(1).map(({ input }) => input[0].length)).toEqual(
    growing(100).map(({ length }) => length),
  )
  expect(sink.requests.filter(({ text }) => text.includes('"pieces"'))).toEqual([])
  expect(Math.max(...sink.requests.map(({ text }) => text.length))).toBeLessThan(7.8e6)
})

test("a proxy's limit costs only the value that is over it", async () => {
  captureWarnings()
  const { tracer } = await startRelay((_path, body) =>
    JSON.stringify(body).length > 8e6 ? 413 : undefined,
  )
  const input = { image: randomBytes(7e6).toString("base64"), text: "What is this?" }
  expect(await storedInputs(tracer, await record(tracer, [input]))).toEqual([
    { ...input, image: expect.stringContaining("too_large") },
  ])
})

test("a run whose copies would overflow the queue is delivered at exit, with no flush", async () => {
  const { code, stdout, stderr } = await runProgram(
    `const model = tracer.withSpan("k", (_messages) => "ok")
    tracer.withSpan("at-exit", () => {
      const messages = []
      for (let n = 0; n < 100; n++) model(messages.push(String(n).padEnd(15_000)) && messages)
      console.log(core.getCurrentSpan().traceId)
    })()
    process.exit(0)`,
    server.env,
  )
  expect([code, stderr]).toEqual([0, ""])
  const { traces } = await server.api.http.request("POST /traces/list", {
    traceFunctionKey: "at-exit",
  })
  expect(traces).toMatchObject([{ id: stdout.trim(), spanCount: 101, incomplete: false }])
})
