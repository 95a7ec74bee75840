import { deleteOwn, selectOwn } from "../../base/db/own-rows"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { inTransaction, type Scope, type Services } from "../../base/scope"
import { inferAssertions } from "../assertion-set"
import { linkDatasetGraders } from "../link-graders"
import { getExperimentRow, selectedTraceIds } from "../queries"
import { markResults, saveTotals } from "./store-results"

/** Works out all of an experiment's results from nothing. Call it in a transaction. */
export async function buildResults(scope: Scope, experiment: ExperimentRow): Promise<void> {
  const { id: experimentId } = experiment
  await deleteOwn(scope, "experimentResults", { experimentId }).execute()
  await saveTotals(scope, experiment, {})
  if (!experiment.assertionsFixed) {
    await inferAssertions(scope, experiment)
    if (experiment.status !== "completed") await linkDatasetGraders(scope, experimentId)
  }
  const items = await selectOwn(scope, "experimentItems", { experimentId })
    .select("originalTraceId")
    .execute()
  const replays = await selectOwn(scope, "traces", { experimentId })
    .select(["id", "originalTraceId"])
    .execute()
  const traceIds = [
    ...(await selectedTraceIds(scope, experimentId)),
    ...items.map((item) => item.originalTraceId),
    ...replays.map(({ id, originalTraceId }) => originalTraceId ?? id),
  ]
  await markResults(
    scope,
    traceIds.map((traceId) => ({ experimentId, traceId })),
  )
}

/** Gives results to the experiments that a migration left without, in every organization. */
export async function buildMissingResults(services: Services): Promise<void> {
  const missing = await services.db
    .selectFrom("experiments")
    .select(["organizationId", "id"])
    // The time that marks an experiment whose import has not finished.
    .where("lastActivityAt", ">", new Date(0).toISOString())
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("experimentTotals as totals")
            .select("totals.experimentId")
            .whereRef("totals.organizationId", "=", "experiments.organizationId")
            .whereRef("totals.experimentId", "=", "experiments.id"),
        ),
      ),
    )
    .orderBy("createdAt")
    .execute()
  for (const { organizationId, id } of missing) {
    await inTransaction({ ...services, organizationId }, async (scope) =>
      buildResults(scope, await getExperimentRow(scope, id)),
    )
  }
}
