import { randomUUID } from "node:crypto"
import { readFile } from "node:fs/promises"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { getCurrentTrace } from "@bitfab/core"
import { activeSpan } from "@bitfab/core/integration"
import { runReadmeExample, temporaryFolder } from "@bitfab/test-support"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { latch, silenceWarnings, useServer } from "../test/harness"
import { ItemTimeoutError, replay, seedTrace } from "./index"

const newApp = useServer()

function seed(app, count) {
  return Array.from({ length: count }, (_, n) =>
    seedTrace(app.client, app.key, { input: [n], expected: n * 2 }),
  )
}

describe("selecting traces", () => {
  it("takes the newest five, or the limit, and never a replay", async () => {
    const app = newApp()
    for (let n = 0; n < 7; n++) await app.record((given) => given, n)
    const inputs = async (options) =>
      (await app.replay((n) => n, options)).items.map((item) => item.result).sort()
    expect(await inputs()).toEqual([2, 3, 4, 5, 6])
    expect(await inputs({ limit: 2 })).toEqual([5, 6])
  })

  it("takes ids, warning that a limit is then ignored, or the members of datasets", async () => {
    const warnings = silenceWarnings()
    const app = newApp()
    const traceIds = seed(app, 8)
    const ids = async (options) =>
      (await app.replay((n) => n, options)).items.map((item) => item.originalTraceId).sort()
    expect(await ids({ traceIds: traceIds.slice(0, 2), limit: 1 })).toEqual(
      traceIds.slice(0, 2).sort(),
    )
    expect(String(warnings.mock.calls)).toContain("limit is ignored")

    const datasetId = await app.dataset(traceIds.slice(0, 7))
    expect(await ids({ datasetId })).toEqual(traceIds.slice(0, 7).sort())
    const datasetIds = [datasetId, await app.dataset(traceIds.slice(6))]
    expect(await ids({ datasetIds })).toEqual(traceIds.toSorted())
    await expect(ids({ datasetId, traceIds: [traceIds[7]] })).rejects.toThrow(traceIds[7])
  })

  it("completes an experiment with no items when nothing is selected", async () => {
    const app = newApp()
    seed(app, 1)
    const { items, experimentId } = await app.replay(vi.fn(), { onlyWithAssertions: true })
    expect(items).toEqual([])
    expect((await app.api.experiments.get(experimentId)).status).toBe("completed")
  })
})

describe("the result", () => {
  it("describes both runs, and names an experiment that holds the options given", async () => {
    const app = newApp()
    const agent = (inputTokens) => (question) => {
      activeSpan().addUsage({ model: "m", inputTokens, outputTokens: 1 })
      return `${question} ${inputTokens}`
    }
    const originalTraceId = await app.record(agent(10), "q")
    const baselineExperimentId = (await app.replay(agent(10))).experimentId
    const details = {
      name: "shorter prompt",
      notes: "cache off",
      metadata: { schedule: "nightly" },
      experimentGroupId: randomUUID(),
      baselineExperimentId,
    }
    const { items, experimentId, experimentUrl, attempts } = await app.replay(agent(4), details)

    expect(attempts).toBe(1)
    expect(experimentUrl).toBe(`${app.server.url}/experiments/${experimentId}`)
    expect(items).toMatchObject([
      {
        originalTraceId,
        attempt: 0,
        input: ["q"],
        result: "q 4",
        originalOutput: "q 10",
        error: null,
        durationMs: expect.any(Number),
        tokens: { input: 4, total: 5 },
        originalTokens: { input: 10, total: 11 },
        originalModel: "m",
        ingestionType: "captured",
        dbSnapshotRef: { sdkWallClockBeforeFn: expect.any(String) },
        carriedOver: false,
      },
    ])
    expect(await app.spansOf(items[0].traceId)).toMatchObject([{ name: app.key, output: "q 4" }])
    expect(await app.api.experiments.get(experimentId)).toMatchObject({
      ...details,
      status: "completed",
    })
  })

  it("holds what each item threw, and the server keeps it without credentials", async () => {
    const app = newApp()
    seed(app, 2)
    const thrown = new Error("refused: Bearer abc123def456")
    const { items, experimentId } = await app.replay((n) => {
      if (n === 0) throw thrown
    })
    expect(items.find((item) => item.error)).toMatchObject({
      error: thrown.message,
      errorKind: "trace",
      traceError: thrown,
      replayError: null,
    })
    expect((await app.api.experiments.getRollup(experimentId)).totals).toMatchObject({ errored: 1 })
    const stored = JSON.stringify(await app.storedItems(experimentId))
    expect(stored).toContain("refused")
    expect(stored).not.toContain("abc123def456")
  })

  it("comes from running a generator or a stream to its end", async () => {
    const app = newApp()
    const next = app.tool("next", () => 1)
    const agent = app.client.withSpan(app.key, async function* () {
      yield next()
      return "done"
    })
    for await (const _ of agent());
    const [item] = (await app.replay(agent)).items
    expect(item.result).toEqual({ yielded: [1], return: "done" })
    expect(item.originalOutput).toEqual(item.result)
    expect((await app.replay(() => ReadableStream.from([1, 2]))).items[0].result).toEqual([1, 2])
  })

  it("is written to BITFAB_REPLAY_RESULT_PATH, and a failure to write only warns", async () => {
    const warnings = silenceWarnings()
    const folder = temporaryFolder()
    onTestFinished(folder.remove)
    const app = newApp()
    seed(app, 1)
    const path = join(folder.path, "new", "result.json")
    vi.stubEnv("BITFAB_REPLAY_RESULT_PATH", path)
    const { experimentId } = await app.replay(() => 7n)
    expect(JSON.parse(await readFile(path, "utf8"))).toMatchObject({
      experimentId,
      items: [{ result: "7" }],
    })
    vi.stubEnv("BITFAB_REPLAY_RESULT_PATH", folder.path)
    await app.replay(() => 7n)
    expect(String(warnings.mock.calls)).toContain("Could not write the result")
  })
})

describe("inputs", () => {
  it("are adapted with the original's metadata, and a throw fails only that item", async () => {
    const app = newApp()
    const traceIds = []
    for (const n of [1, 2, 3]) {
      traceIds.push(await app.record(() => getCurrentTrace().setMetadata({ tier: "gold" }), n))
    }
    const fn = vi.fn((given) => given)
    const { items, experimentId } = await app.replay(fn, {
      traceIds,
      adaptInputs: async ([n], context) => {
        if (n === 2) throw new Error("cannot adapt")
        return n === 3 ? { n } : [{ n, ...context }]
      },
    })
    expect(items[0].result).toEqual({
      n: 1,
      metadata: { tier: "gold" },
      previous: [],
      attempt: 0,
      startedAt: new Date((await app.spansOf(traceIds[0]))[0].startedAtUs / 1000),
      originalTraceId: traceIds[0],
      originalSpanId: items[0].originalSpanId,
    })
    expect(items[1]).toMatchObject({ error: "cannot adapt", errorKind: "replay", traceId: null })
    expect(items[2].error).toContain("must return the array of arguments")
    expect(fn).toHaveBeenCalledTimes(1)
    expect((await app.api.experiments.getRollup(experimentId)).totals).toMatchObject({
      total: 3,
      errored: 2,
    })
  })

  it("that hold a stub never reach the function, unless adaptInputs replaces it", async () => {
    silenceWarnings()
    const app = newApp()
    const traceIds = [await app.record(() => {}, { request: new Request("http://localhost/") })]
    const run = async (adaptInputs) =>
      (await app.replay((given) => given, { traceIds, adaptInputs })).items[0]
    expect((await run()).error).toContain("adaptInputs")
    expect((await run((args) => args)).error).toContain("stub at input.0.request")
    expect(await run(() => ["real"])).toMatchObject({ result: "real", error: null })
  })

  it("bring a fresh abort signal", async () => {
    const app = newApp()
    await app.record(() => {}, { signal: AbortSignal.abort() })
    const { items } = await app.replay(
      ({ signal }) => signal instanceof AbortSignal && !signal.aborted,
    )
    expect(items[0].result).toBe(true)
  })

  it("are all that a dry run loads", async () => {
    const app = newApp()
    seed(app, 1)
    const fn = vi.fn()
    const adaptInputs = ([n]) => [n + 1]
    expect(await app.replay(fn, { dryRun: true, dbBranch: true, adaptInputs })).toMatchObject({
      experimentId: null,
      experimentUrl: null,
      items: [{ input: [1], originalOutput: 0, traceId: null, error: null }],
    })
    expect(fn).not.toHaveBeenCalled()
    expect((await app.api.experiments.list({ traceFunctionKey: app.key })).experiments).toEqual([])
  })
})

describe("scheduling", () => {
  it.each([
    [{ attempts: 2, maxConcurrency: 3 }, 3],
    [{ concurrency: { attempts: 2, maxConcurrency: 1 } }, 1],
    [{ attempts: 2 }, 10],
  ])("under %j runs %i at once, attempt by attempt", async (options, expected) => {
    const app = newApp()
    const traceIds = seed(app, 6)
    let running = 0
    let most = 0
    const slow = async () => {
      most = Math.max(most, ++running)
      await sleep(10)
      running--
    }
    const { items } = await app.replay(slow, { ...options, traceIds })
    expect(most).toBe(expected)
    expect(items.map((item) => [item.attempt, item.originalTraceId])).toEqual(
      [0, 1].flatMap((attempt) => traceIds.map((id) => [attempt, id])),
    )
    expect(new Set(items.map((item) => item.traceId)).size).toBe(12)
  })

  it("reports progress in order, and is unmoved by callbacks that fail", async () => {
    const app = newApp()
    seed(app, 2)
    const events = []
    const note = async (event) => {
      events.push(event)
      throw new Error("a broken progress bar")
    }
    const { experimentId, experimentUrl } = await app.replay(
      (n) => (n === 0 ? Promise.reject(new Error("no")) : n),
      { onExperimentStart: note, onItemStart: note, onItemFinish: note },
    )
    const finished = { experimentId, total: 2, item: { traceId: expect.any(String), tokens: null } }
    expect(events).toMatchObject([
      { experimentId, experimentUrl },
      { type: "started", started: 1, completed: 0, total: 2, item: { attempt: 0 } },
      { type: "started", started: 2 },
      { ...finished, completed: 1 },
      { ...finished, completed: 2, succeeded: 1, errored: 1 },
    ])
  })

  it("fails an item that hangs, and blocks whatever it calls afterwards", async () => {
    const app = newApp()
    seed(app, 3)
    const body = vi.fn()
    const unmarked = app.tool("unmarked", async () => body(), { mockOnReplay: false })
    const hang = latch()
    const afterwards = hang.promise.then.bind(hang.promise)
    let late: unknown
    const agent = (n) => {
      if (n === 1) late = afterwards(() => unmarked())
      return n === 1 ? late : n
    }
    const { items } = await app.replay(agent, { itemTimeoutMs: 200, maxConcurrency: 1 })
    const failed = items.filter((item) => item.error)
    expect(failed).toMatchObject([{ input: [1], replayError: expect.any(ItemTimeoutError) }])
    expect((await app.spansOf(failed[0].traceId))[0].error).toContain("timed out after 200 ms")
    hang.resolve()
    await expect(late).rejects.toThrow(ItemTimeoutError)
    expect(body).not.toHaveBeenCalled()
  })

  it("does not fail an item for a call that outlives its root and the time limit", async () => {
    const app = newApp()
    seed(app, 1)
    const forever = app.tool("forever", () => new Promise(() => {}), { mockOnReplay: false })
    const { items } = await app.replay(() => void forever(), { itemTimeoutMs: 200 })
    expect(items).toMatchObject([{ error: null, traceId: expect.any(String) }])
  })

  it("loses no span when the items together record more than the queue holds", async () => {
    const app = newApp()
    seed(app, 1)
    const text = "x".repeat(1_000_000)
    const { items } = await app.replay(() => text, { attempts: 80, maxConcurrency: 4 })
    expect(items.filter((item) => item.traceId)).toHaveLength(80)
    expect(app.client.deliveryStats.droppedSpans).toBe(0)
  })

  it("gives each item its own recording when they take many requests to fetch", async () => {
    const app = newApp()
    const read = app.tool("read", (n) => String(n).repeat(2_000_000))
    const agent = (n) => read(n)[0]
    const traceIds = []
    for (let n = 0; n < 10; n++) traceIds.push(await app.record(agent, n))
    const { items } = await app.replay(agent, { traceIds, attempts: 2 })
    expect(items.map((item) => item.result).join("")).toBe("0123456789".repeat(2))
  })

  it("shares one experiment among shards, which completes with the last", async () => {
    const app = newApp()
    const traceIds = seed(app, 7)
    const runId = randomUUID()
    const run = (index) => app.replay((n) => n, { limit: 7, runId, shard: { index, count: 3 } })
    const early = await Promise.all([run(1), run(2)])
    const { experimentId } = early[0]
    expect((await app.api.experiments.get(experimentId)).status).toBe("pending")
    const last = await run(3)
    expect(last).toMatchObject({ experimentId, remainingShards: [] })
    expect((await app.api.experiments.get(experimentId)).status).toBe("completed")
    const replayed = [...early, last].flatMap(({ items }) =>
      items.map((item) => item.originalTraceId),
    )
    expect(replayed.sort()).toEqual(traceIds.sort())
  })
})

describe("a call that cannot work", () => {
  it.each([
    [{ limit: 0 }, "limit must be a whole number from 1 to 5000. Got 0"],
    [{ attempts: 1.5 }, "attempts must be a whole number"],
    [{ traceIds: [] }, "an array of 1 to 100 ids"],
    [{ traceIds: ["nonsense"] }, "UUID"],
    [{ mock: true }, '"marked" or "all" or "none"'],
    [{ mockIgnore: "at" }, "an array of key names"],
    [{ mockOverride: { value: 1 } }, "{ match"],
    [{ maxConcurency: 2 }, 'Unknown replay option "maxConcurency"'],
    [{ concurrency: 4 }, "use maxConcurrency"],
    [{ concurrency: { primitive: "process" } }, "use bitfab-replay"],
    [{ network: { allow: ["https://api.shop.test"] } }, "no scheme or path"],
    [{ maxCostUsd: 0 }, "a number above 0"],
    [{ concurrency: { maxConcurrency: 1 }, attempts: 2 }, "not both"],
    [{ datasetId: "a", datasetIds: ["b"] }, "not both"],
    [{ graders: { polite: true } }, "an object of functions"],
    [{ graderIds: [randomUUID()] }, /grader/i],
    [{ metadata: { "a b": "c" } }, "metadata"],
    [{ dbBranch: { minCu: 3.5 } }, "minCu"],
    [{ shard: { index: 0, count: 2 }, runId: "r" }, "index from 1 to count"],
    [{ shard: { index: 1, count: 2 } }, "shard and runId go together"],
    [{ force: true }, "force only applies to a resume"],
    [{ resume: "id", limit: 1, dryRun: true }, "resume cannot be combined with limit, dryRun"],
  ])("is refused with %j", async (options, message) => {
    await expect(newApp().replay(() => {}, options)).rejects.toThrow(message)
  })

  it("is refused for a function of another key, or none", async () => {
    const app = newApp()
    await expect(app.replay(app.client.withSpan("other", () => {}))).rejects.toThrow('key "other"')
    await expect(app.replay(undefined)).rejects.toThrow("Pass the function")
    await expect(replay(app.client, "", () => {})).rejects.toThrow("must be a name")
  })
})

it("runs the README's example", async () => {
  const { env } = await newApp().server.newAccount()
  const { stdout, stderr } = await runReadmeExample("packages/replay", {
    ...env,
    BITFAB_DISABLE_GIT_STATE: "1",
    BITFAB_DISABLE_CODE_CHANGE_CAPTURE: "1",
  })
  expect(stderr).toBe("")
  expect(stdout).toBe("Refunding A-1\nRefunded 40 -> We have refunded $40.\n")
})
