import type {
  AssertionGeneration,
  ParsedInput,
  RouteOutput,
  TraceAssertionsResult,
} from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import { notFound } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { assertionPresenter } from "./present"
import { assertionsOf } from "./queries"

export async function generationsOf(
  scope: Scope,
  traceIds: string[],
): Promise<Map<string, AssertionGeneration>> {
  const rows = await selectOwn(scope, "assertionGenerations", { traceId: traceIds })
    .select(["traceId", "status", "error", "assertionIds", "startedAt", "finishedAt"])
    .execute()
  return new Map(
    rows.map(({ traceId, ...row }) => [
      traceId,
      { ...row, assertionIds: JSON.parse(row.assertionIds) },
    ]),
  )
}

export async function readAssertionsOfTraces(
  scope: Scope,
  { traceIds, approvalStates }: ParsedInput<"GET /traces/assertions">,
): Promise<RouteOutput<"GET /traces/assertions">["traces"]> {
  // Read first, so that a generation never reads as completed beside a list that lacks its drafts.
  const generations = await generationsOf(scope, traceIds)
  const assertions = await assertionsOf(scope, traceIds)
  const present = await assertionPresenter(scope)
  return [...assertions].map(([traceId, rows]) => ({
    traceId,
    assertions: rows
      .filter((row) => approvalStates?.includes(row.approvalState) ?? true)
      .map(present),
    inheritedFrom: rows.find((row) => row.traceId !== traceId)?.traceId ?? null,
    generation: generations.get(traceId) ?? null,
  }))
}

export async function readAssertions(
  scope: Scope,
  traceId: string,
): Promise<TraceAssertionsResult> {
  const [found] = await readAssertionsOfTraces(scope, { traceIds: [traceId] })
  if (!found) throw notFound("Trace", traceId)
  const { assertions, inheritedFrom, generation } = found
  return { assertions, inheritedFrom, generation }
}
