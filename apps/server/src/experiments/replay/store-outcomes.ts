import type { ParsedInput } from "@bitfab/api/contract"
import { now } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { badRequest } from "../../base/http/errors"
import { inTransaction, type Scope } from "../../base/scope"
import { getTraces } from "../../traces/queries"
import { MAX_FURTHER_RUNS } from "../confirmation/further-runs"
import { getExperimentRow, updateExperimentRows } from "../queries"
import { finishItems } from "./finish-items"

type OutcomeBatch = ParsedInput<"POST /replay/outcomes">

async function refuseUnplannedItems(
  scope: Scope,
  { id, attempts, against }: ExperimentRow,
  outcomes: OutcomeBatch["outcomes"],
): Promise<void> {
  const rows = await selectOwn(scope, "experimentSelections", {
    experimentId: id,
    traceId: outcomes.map((item) => item.originalTraceId),
  })
    .select("traceId")
    .execute()
  const selected = new Set(rows.map((row) => row.traceId))
  const stray = outcomes.find(
    (item) =>
      !selected.has(item.originalTraceId) ||
      item.attempt >= attempts + (against ? MAX_FURTHER_RUNS : 0),
  )
  if (!stray) return
  throw badRequest(
    `Attempt ${stray.attempt} at trace ${stray.originalTraceId} is not part of experiment ${id}. Nothing was stored.`,
  )
}

export function storeOutcomes(
  outer: Scope,
  { experimentId, outcomes }: OutcomeBatch,
): Promise<{ stored: number }> {
  return inTransaction(outer, async (scope) => {
    const experiment = await getExperimentRow(scope, experimentId)
    await refuseUnplannedItems(scope, experiment, outcomes)
    const traces = await getTraces(
      scope,
      outcomes.flatMap((item) => item.traceId ?? []),
    )
    const items = outcomes.map(({ traceId = null, ...item }) => {
      const trace = traceId === null ? undefined : traces.get(traceId)
      if (trace && trace.experimentId !== experimentId) {
        throw badRequest(
          `Trace ${traceId} is not a replay of experiment ${experimentId}. Nothing was stored.`,
        )
      }
      return { ...item, traceId, isWhole: trace?.status === "completed" }
    })
    await updateExperimentRows(scope, [experimentId], { lastActivityAt: now() })
    return { stored: (await finishItems(scope, experiment, items)).length }
  })
}
