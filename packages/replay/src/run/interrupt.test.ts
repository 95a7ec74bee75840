import { fileURLToPath } from "node:url"
import { createTracer } from "@bitfab/core"
import { startNode, waitForOutput } from "@bitfab/test-support"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { latch, silenceWarnings, startProxy, useServer } from "../../test/harness"
import { ReplayError, replay, seedTrace } from "../index"

const newApp = useServer()
const script = fileURLToPath(new URL("../../test/slow-replay.ts", import.meta.url))
const TRACES = 120

async function seeded(count) {
  const app = newApp()
  for (let n = 0; n < count; n++) seedTrace(app.client, app.key, { input: [n] })
  await app.client.flush()
  return app
}

function start(app, handler, env = {}) {
  const noGit = { BITFAB_DISABLE_GIT_STATE: "1", BITFAB_DISABLE_CODE_CHANGE_CAPTURE: "1" }
  const running = startNode([script, app.key, handler], {
    env: { ...app.server.env, ...noGit, ...env },
  })
  onTestFinished(() => void running.child.kill("SIGKILL"))
  return running
}

async function signalled(app, signal, handler = "none", env = {}) {
  const running = start(app, handler, env)
  const [, experimentId] = await waitForOutput(running, /at (\S+)\n/)
  running.child.kill(signal)
  const finished = await running.finished
  const { status } = await app.api.experiments.get(experimentId)
  return { ...finished, experimentId, status }
}

async function through(app, routes) {
  const serviceUrl = await startProxy(app.server.url, routes)
  return createTracer({ ...app.server.config, serviceUrl })
}

describe("a signal", () => {
  it.each(["SIGINT", "SIGTERM", "SIGKILL"])(
    "%s, then a resume, finishes each pair once",
    async (signal) => {
      const app = await seeded(TRACES)
      const stopped = await signalled(app, signal)
      const { experimentId: resume } = stopped
      expect(stopped.signal).toBe(signal)
      const force = signal === "SIGKILL"
      if (force)
        await expect(app.replay(() => {}, { resume })).rejects.toThrow("may still be running")
      else expect(stopped.stderr).toBe(`[replay] Experiment ${resume} interrupted.\n`)
      await expect(app.replay(() => {}, { resume, force, mock: "none" })).rejects.toThrow("mock")

      const fn = vi.fn()
      const onItemFinish = vi.fn()
      const { items } = await app.replay(fn, { resume, force, onItemFinish })
      const carried = items.filter((item) => item.carriedOver)
      expect(carried.length).toBeGreaterThanOrEqual(5)
      expect(items.slice(0, carried.length)).toEqual(carried)
      expect(carried[0]).toMatchObject({ traceId: expect.any(String), input: [], durationMs: null })
      expect(fn).toHaveBeenCalledTimes(TRACES - carried.length)
      expect(onItemFinish.mock.calls[0][0]).toMatchObject({
        completed: carried.length + 1,
        total: TRACES,
      })
      expect(new Set(items.map((item) => item.originalTraceId)).size).toBe(TRACES)

      const { traces } = await app.api.http.request("POST /traces/list", {
        experimentId: resume,
        limit: 200,
      })
      expect(traces.map(({ id }) => id).sort()).toEqual(items.map(({ traceId }) => traceId).sort())
      await expect(app.replay(fn, { resume, force: true })).rejects.toThrow("already completed")
    },
  )

  it("is left to onInterrupt, once the experiment is marked", async () => {
    const { code, stdout, stderr, status, experimentId } = await signalled(
      await seeded(TRACES),
      "SIGTERM",
      "callback",
    )
    expect({ code, stderr, status }).toEqual({ code: 7, stderr: "", status: "interrupted" })
    expect(JSON.parse(stdout.split("\n")[1])).toEqual({
      experimentId,
      experimentUrl: expect.stringContaining(experimentId),
      signal: "SIGTERM",
      markedInterrupted: true,
    })
  })

  it("is left to the program's own handler, and the run goes on", async () => {
    const { code, stdout, status } = await signalled(await seeded(TRACES), "SIGINT", "own")
    expect(stdout.match(/own handler/g)).toHaveLength(1)
    expect({ code, status }).toEqual({ code: 0, status: "completed" })
  })

  it("ends the process although the OpenAI Agents SDK listens too", async () => {
    const env = { OPENAI_AGENTS_DISABLE_TRACING: "1" }
    const stopped = await signalled(await seeded(TRACES), "SIGINT", "agents", env)
    expect(stopped).toMatchObject({ code: 130, status: "interrupted" })
  })

  it("says so when the server could not be told", async () => {
    const app = await seeded(TRACES)
    const BITFAB_SERVICE_URL = await startProxy(app.server.url, { "/replay/interrupt": () => 503 })
    const stopped = await signalled(app, "SIGINT", "none", { BITFAB_SERVICE_URL })
    expect(stopped).toMatchObject({ signal: "SIGINT", status: "pending" })
    expect(stopped.stderr).toContain("stopped, but Bitfab could not mark it interrupted")
  })
})

describe("a rejection that nobody handles", () => {
  it("fails only its item when it is a miss, and the process otherwise", async () => {
    const app = await seeded(2)
    const [miss, bug] = await Promise.all(
      ["unawaited-miss", "unawaited-bug"].map((handler) => start(app, handler).finished),
    )
    expect(miss).toMatchObject({ code: 0, stdout: "finished 2, with 2 errors\n" })
    expect(bug).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("a bug of the app's own"),
    })
  })
})

describe("a running replay", () => {
  it("sends a heartbeat each minute, and leaves no listener behind", async () => {
    const app = await seeded(1)
    const beat = latch()
    const client = await through(app, { "/replay/heartbeat": beat.resolve })
    const listeners = () =>
      ["SIGINT", "SIGTERM", "unhandledRejection"].map((e) => process.listenerCount(e))
    const before = listeners()
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] })
    onTestFinished(() => void vi.useRealTimers())
    const { items } = await replay(client, app.key, async () => {
      vi.advanceTimersByTime(60_000)
      await beat.promise
      return listeners()
    })
    expect(items[0].result).toEqual([1, 1, 1])
    expect(listeners()).toEqual(before)
  })

  it("throws its items when it cannot complete, and its errors carry over to a resume", async () => {
    const app = await seeded(1)
    const client = await through(app, { "/replay/complete": () => 403 })
    const onInterrupt = vi.fn()
    const fn = () => Promise.reject(new Error("crash"))
    const error = await replay(client, app.key, fn, { onInterrupt }).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(ReplayError)
    expect(error).toMatchObject({ items: [{ error: "crash" }], cause: { status: 403 } })
    expect(onInterrupt).not.toHaveBeenCalled()

    const warnings = silenceWarnings()
    const { items } = await app.replay(fn, { resume: error.experimentId, dbBranch: true })
    expect(items).toMatchObject([{ carriedOver: true, error: "crash" }])
    expect(String(warnings.mock.calls)).toContain("dbBranch is ignored")
  })

  it("only warns about a trace that did not arrive, and still stores its outcome", async () => {
    const warnings = silenceWarnings()
    const app = await seeded(1)
    const client = await through(app, { "/otel/v1/traces": () => 400 })
    const { items, experimentId } = await replay(client, app.key, () => "ran")
    expect(items).toMatchObject([{ result: "ran", error: null, traceId: null }])
    expect(await app.storedItems(experimentId)).toHaveLength(1)
    expect(String(warnings.mock.calls)).toContain("did not arrive whole")
  })

  it("fails an item unrun when its recording cannot be read", async () => {
    const app = await seeded(1)
    const client = await through(app, { "/traces/recordings": () => 403 })
    const fn = vi.fn()
    expect((await replay(client, app.key, fn)).items).toMatchObject([
      { replayError: { status: 403 } },
    ])
    expect(fn).not.toHaveBeenCalled()
  })
})
