import type { AssertionCheck, SaveGraderParams, TraceListParams } from "@bitfab/api"
import type { TestAccount, TestServer, TraceSketch } from "@bitfab/test-support"
import { expect } from "vitest"
import { now } from "../src/base/db/columns"
import { JOBS_QUEUED } from "../src/jobs/queue"

type Account = Pick<TestAccount, "api">

export const looksUpFirst: AssertionCheck = {
  kind: "order",
  spans: ["lookUp", "cancel"],
  when: { kind: "called", span: "cancel" },
}

export function calling(...names: string[]): TraceSketch {
  return { children: names.map((name) => ({ name })) }
}

export async function saveRule({ api }: Account, fields: SaveGraderParams = {}): Promise<string> {
  const rule = { traceFunctionKey: "agent", name: "Looks up first", check: looksUpFirst, ...fields }
  return (await api.graders.save(rule)).grader.id
}

export async function failingIds(
  { api }: Account,
  filters: TraceListParams = { failedGrader: true },
): Promise<string[]> {
  const { traces } = await api.http.request("POST /traces/list", { limit: 200, ...filters })
  return traces.map(({ id }) => id).sort()
}

/** Ends the wait of the jobs that were put off, and gives the kinds of all that there are. */
export async function hurryJobs({ services }: Pick<TestServer, "services">): Promise<string[]> {
  const { db, events } = services
  await db.updateTable("jobs").set({ runAt: now() }).where("leaseId", "is", null).execute()
  const detail = (await db.selectFrom("jobs").select("kind").execute()).map(({ kind }) => kind)
  events.dispatchEvent(new CustomEvent(JOBS_QUEUED, { detail }))
  return detail
}

export async function finishAllJobs(server: Pick<TestServer, "services">): Promise<void> {
  await expect.poll(() => hurryJobs(server), { interval: 20 }).toEqual([])
}
