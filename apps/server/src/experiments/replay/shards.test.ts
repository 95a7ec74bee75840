import { contract } from "@bitfab/api/contract"
import { buildTrace, sendRecords } from "@bitfab/test-support"
import { describe, expect, it } from "vitest"
import {
  gradedAttempts,
  gradedRun,
  record,
  refusal,
  replay,
  settled,
  start,
  times,
} from "../../../test/experiments"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { startReplay } from "./start-replay"

const { server, account } = await serveFreshAccounts()

const shardOf = (index: number, count = 2) => ({ index, count })
const startShard = (index: number, options = {}) =>
  start(account, { runId: "ci-7", shard: shardOf(index), ...options })
const end = (
  route: "complete" | "interrupt",
  experimentId: string,
  shard: { index: number; count: number },
) => account.api.http.request(`POST /replay/${route}`, { experimentId, shard })

describe("shards", () => {
  it("that start together share one selection, and give the same results as one process", async () => {
    const patterns = [
      "P>PP",
      "P>FF",
      "F>PP",
      "F>PF",
      "P>MM",
      "P>EP",
      "->PP",
      "F>FF",
      "P>PM",
      "F>PP",
    ]
    const whole = await gradedRun(account, patterns)
    const patternOf = (id: string) => patterns[whole.traceIds.indexOf(id)]
    const options = { limit: 10, attempts: 2, graderNames: ["ok"] }
    const parts = await Promise.all(
      [1, 2, 3].map((index) => startShard(index, { ...options, shard: shardOf(index, 4) })),
    )
    await record(account, 2)
    parts.push(await startShard(4, { ...options, shard: shardOf(4, 4) }))
    const { experimentId } = parts[0]
    expect(parts.map((part) => [part.experimentId, part.items.length, part.work?.length])).toEqual(
      [3, 3, 2, 2].map((count) => [experimentId, count, 2 * count]),
    )

    const endings = []
    for (const [index, { items }] of parts.entries()) {
      await replay(
        account,
        experimentId,
        items.flatMap(({ originalTraceId: id }) => gradedAttempts(id, patternOf(id))),
      )
      const { status, remainingShards } = await end("complete", experimentId, shardOf(index + 1, 4))
      endings.push([status, remainingShards])
    }
    expect(endings).toEqual([
      ["pending", [2, 3, 4]],
      ["pending", [3, 4]],
      ["pending", [4]],
      ["completed", []],
    ])
    const [sharded, single] = await account.api.experiments.getRollupAll([
      experimentId,
      whole.experimentId,
    ])
    expect(sharded).toEqual({ ...single, experimentId })
    expect(single.rollup.traces).toMatchObject({ fixed: 2, regressed: 1 })
  })

  it("make one experiment even when each finds none and goes on to create it", async () => {
    await record(account, 4)
    const { member } = await account.api.http.request("GET /me", {})
    const caller = {
      ...server.services,
      organizationId: account.organizationId,
      memberId: member.id,
    }
    // Called directly, their queries interleave as they would from two servers.
    const parts = await Promise.all(
      [1, 2].map((index) => {
        const request = { traceFunctionKey: "agent", runId: "ci-7", shard: shardOf(index) }
        return startReplay(caller, contract["POST /replay/start"].input.parse(request))
      }),
    )
    const { experiments } = await account.api.experiments.list()
    expect(experiments).toHaveLength(1)
    expect(parts.map((part) => [part.experimentId, part.items.length])).toEqual(
      times(2, [experiments[0].id, 2]),
    )
  })

  it("can run again alone and at once, without touching another's traces", async () => {
    await record(account, 4)
    const [one, two] = [await startShard(1), await startShard(2)]
    const { experimentId } = one
    await replay(account, experimentId, [{ of: one.items[0].originalTraceId }])
    const [killed, inFlight] = [one.items[1], two.items[0]].map(({ originalTraceId }) =>
      buildTrace({ replay: { experimentId, originalTraceId } }),
    )
    await sendRecords(account, [killed.records[0], inFlight.records[0]])

    const again = await startShard(1)
    expect([again.work, again.finished?.length]).toEqual([[{ itemIndex: 1, attempt: 0 }], 1])
    await sendRecords(account, inFlight.records.slice(1))
    await replay(
      account,
      experimentId,
      [one.items[1], two.items[1]].map((item) => ({ of: item.originalTraceId })),
    )
    await end("complete", experimentId, shardOf(1))
    await end("complete", experimentId, shardOf(2))
    expect(await settled(account, experimentId)).toMatchObject({
      totals: { total: 4, traces: 4 },
      errored: { count: 0 },
      unfinishedAttempts: 0,
    })
    expect(await startShard(2)).toMatchObject({ experimentId, work: [] })
    expect((await account.api.experiments.get(experimentId)).status).toBe("completed")
  })

  it("interrupt the experiment only once none is running", async () => {
    const { experimentId } = await startShard(1)
    await startShard(2)
    expect((await end("interrupt", experimentId, shardOf(1))).status).toBe("pending")
    expect(await end("complete", experimentId, shardOf(2))).toMatchObject({
      status: "interrupted",
      remainingShards: [1],
    })
    await startShard(1)
    expect((await account.api.experiments.get(experimentId)).status).toBe("pending")
    expect((await end("complete", experimentId, shardOf(1))).status).toBe("completed")
  })

  it("are refused when their code or options differ", async () => {
    const git = { commitSha: "c1", experimentSha: "t1" }
    const { experimentId } = await startShard(1, { git })
    await expect(startShard(2, { git: { experimentSha: "t2" } })).rejects.toMatchObject(
      refusal(400, "tree t1"),
    )
    await expect(startShard(2, { git, attempts: 2, mock: "none" })).rejects.toMatchObject(
      refusal(400, "attempts, mock."),
    )
    await expect(startShard(2, { git, shard: shardOf(2, 3) })).rejects.toMatchObject(
      refusal(400, "shard count"),
    )
    await expect(end("complete", experimentId, shardOf(1, 1))).rejects.toMatchObject(
      refusal(400, "2 shards"),
    )
    expect((await startShard(1, { runId: "ci-8" })).experimentId).not.toBe(experimentId)
  })
})
