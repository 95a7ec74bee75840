import type { FunctionOverview, ParsedInput } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import { badRequest } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { type Slice, sliceRuns, summarize } from "./figures"

const INTERVAL_MS = { hour: 3_600_000, day: 86_400_000 }

function between(fromMs: number, toMs: number): { createdAfter: string; createdBefore: string } {
  return {
    createdAfter: new Date(fromMs).toISOString(),
    createdBefore: new Date(toMs).toISOString(),
  }
}

export async function readOverview(
  scope: Scope,
  {
    traceFunctionKey,
    interval,
    periods: count,
    until,
  }: ParsedInput<"GET /traceFunctions/overview">,
): Promise<FunctionOverview> {
  const stepMs = INTERVAL_MS[interval]
  const endMs = until ? Date.parse(until) : (Math.floor(Date.now() / stepMs) + 1) * stepMs
  const startMs = endMs - count * stepMs
  if (startMs < 0) throw badRequest("The periods must not start before 1970. Give a later until.")

  const production = { traceFunctionKey, seeded: false }
  const graders = await selectOwn(scope, "graders", { traceFunctionKey, status: "active" })
    .select(["id", "revision", "liveSampleRate"])
    .execute()
  const periods: FunctionOverview["periods"] = []
  const all: Slice[][] = []
  for (let at = 0; at < count; at++) {
    const times = between(startMs + at * stepMs, startMs + (at + 1) * stepMs)
    const slices = await sliceRuns(scope, { ...production, ...times }, graders)
    periods.push({ ...times, ...summarize(slices) })
    all.push(slices)
  }
  return {
    total: { ...between(startMs, endMs), ...summarize(all.flat()) },
    liveGraderCount: graders.filter(({ liveSampleRate }) => liveSampleRate !== null).length,
    periods,
  }
}
