import { readdirSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { Bitfab, DbBranchReplayError, getCurrentTrace } from "@bitfab/sdk"
import {
  bins,
  orderStatusAt,
  startBranchSource,
  startNode,
  startServerProcess,
  startTestServer,
  temporaryFolder,
} from "@bitfab/test-support"
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest"
import { annotateOrder } from "./shop"

const KEY = "annotate"
const registry = fileURLToPath(new URL("registry.ts", import.meta.url))
const NO_GIT = { BITFAB_DISABLE_GIT_STATE: "1", BITFAB_DISABLE_CODE_CHANGE_CAPTURE: "1" }

let source: Awaited<ReturnType<typeof startBranchSource>>
beforeAll(async () => {
  for (const [name, value] of Object.entries(NO_GIT)) vi.stubEnv(name, value)
  source = await startBranchSource()
  await source.backUp("nightly")
})
afterAll(() => source.cluster.remove())

async function startBranchingServer(env = {}) {
  const server = await startTestServer({ env: { ...source.env, ...env } })
  onTestFinished(server.close)
  return server
}

/** Records a run that finds the order paid. The order is then refunded. */
async function record(server) {
  const bitfab = new Bitfab(server.config)
  await source.setStatus("paid")
  await bitfab.withSpan(KEY, annotateOrder(source.url))("seen")
  await bitfab.flush()
  await source.setStatus("refunded")
  await source.archiveNow()
  return bitfab
}

function startCli(server, pipeline) {
  const env = { ...server.env, ...NO_GIT, DATABASE_URL: source.url }
  return startNode([bins.replay, "--registry", registry, pipeline, "--db-branch"], { env })
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

async function expectInstancesToEnd(pids) {
  expect(pids).not.toEqual([])
  await expect.poll(() => pids.filter(isRunning)).toEqual([])
  await expect.poll(() => readdirSync(source.work)).toEqual([])
}

test("concurrent items read the old row, and write to neither the source nor each other", async () => {
  const bitfab = await record(await startBranchingServer())
  let written = 0
  let pids = []
  const waitForBoth = async () => {
    if (++written === 2) pids = source.instancePids()
    await vi.waitUntil(() => written === 2, { timeout: 60_000 })
  }
  const fn = annotateOrder(source.url, waitForBoth)
  const { items } = await bitfab.replay(KEY, fn, { dbBranch: true, attempts: 2 })

  const item = { result: { before: "paid", after: "paid, seen" }, dbBranchAccessed: true }
  expect(items).toMatchObject([item, item])
  expect(await orderStatusAt(source.url)).toBe("refunded")
  expect(pids).toHaveLength(2)
  expect(pids.filter(isRunning)).toEqual([])
  expect(readdirSync(source.work)).toEqual([])
})

test("the turns of a conversation share one branch, and never write to the source", async () => {
  const bitfab = new Bitfab((await startBranchingServer()).config)
  await source.setStatus("paid")
  const turn = bitfab.withSpan(KEY, (note) => {
    getCurrentTrace().setSessionId("chat")
    return annotateOrder(source.url)(note)
  })
  await turn("asked")
  await turn("answered")
  await source.archiveNow()
  const adaptInputs = ([note]) => [note.toUpperCase()]
  const { items } = await bitfab.replay(KEY, turn, {
    dbBranch: true,
    conversations: true,
    adaptInputs,
  })
  expect(items.at(-1)?.result).toEqual({ before: "paid, ASKED", after: "paid, ASKED, ANSWERED" })
  expect(await orderStatusAt(source.url)).toBe("paid, asked, answered")
  expect(readdirSync(source.work)).toEqual([])
})

test("an item outside the archive fails with a code, and does not run", async () => {
  const bitfab = new Bitfab((await startBranchingServer()).config)
  await bitfab.withSpan(KEY, annotateOrder(source.url))("seen")
  await bitfab.flush()
  const fn = vi.fn()
  const [{ replayError }] = (await bitfab.replay(KEY, fn, { dbBranch: true })).items
  expect(replayError).toBeInstanceOf(DbBranchReplayError)
  expect(replayError.code).toBe("snapshot_too_new")
  expect(fn).not.toHaveBeenCalled()
})

test("bitfab-replay --db-branch replays on a branch", async () => {
  const server = await startBranchingServer()
  await record(server)
  const { code, stdout } = await startCli(server, "annotate").finished
  expect(code).toBe(0)
  expect(JSON.parse(stdout).items).toMatchObject([{ result: { before: "paid" } }])
  expect(await orderStatusAt(source.url)).toBe("refunded")
  expect(readdirSync(source.work)).toEqual([])
})

test("the instance of a killed replay ends with its lease", async () => {
  const server = await startBranchingServer({ BITFAB_BRANCH_LEASE_SECONDS: "4" })
  await record(server)
  const { child, output, finished } = startCli(server, "hang")
  onTestFinished(() => void child.kill("SIGKILL"))
  await expect.poll(() => output.stderr, { timeout: 60_000 }).toContain("still connected")
  const pids = source.instancePids()
  child.kill("SIGKILL")
  await finished
  await expectInstancesToEnd(pids)
})

test.each(["SIGKILL", "SIGTERM"])("instances end with a server that gets %s", async (signal) => {
  const folder = temporaryFolder()
  onTestFinished(folder.remove)
  const server = await startServerProcess(["--data", join(folder.path, "data")], source.env)
  onTestFinished(() => void server.child.kill("SIGKILL"))
  await record(server)
  const { http } = server.api
  const { experimentId, items } = await http.request("POST /replay/start", {
    traceFunctionKey: KEY,
  })
  const request = { experimentId, traceId: items[0].originalTraceId }
  await http.request("POST /replay/resolveDbBranchLease", request)
  const pids = source.instancePids()
  server.child.kill(signal)
  await server.finished
  await expectInstancesToEnd(pids)
})
