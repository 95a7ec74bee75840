import type { LiveStatus } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import type { GraderRow } from "../../base/db/tables/graders"
import type { Scope } from "../../base/scope"
import { addDatasetTraces } from "../datasets/members"
import { getDataset } from "../datasets/queries"

/** Retention spares a dataset's traces and a replay runs them all, so a flood must not fill it. */
const MAX_TRACES = 1000
const FULL = `It holds ${MAX_TRACES.toLocaleString("en")} traces or more. Remove some, or choose another.`

type FailureDataset = NonNullable<LiveStatus["dataset"]> & { room: number }

/** Null too when the grader was imported without its dataset. */
export async function failureDatasetOf(
  scope: Scope,
  { liveDatasetId: id }: GraderRow,
): Promise<FailureDataset | null> {
  if (!id || !(await selectOwn(scope, "datasets", { id }).select("id").executeTakeFirst()))
    return null
  const { name, archived, traceCount } = await getDataset(scope, id)
  const stopped = archived ? "It is archived." : traceCount >= MAX_TRACES ? FULL : null
  return { id, name, stopped, room: stopped ? 0 : MAX_TRACES - traceCount }
}

export async function addFailures(
  scope: Scope,
  grader: GraderRow,
  failedIds: string[],
): Promise<void> {
  const dataset = await failureDatasetOf(scope, grader)
  if (!dataset?.room) return
  await addDatasetTraces(scope, {
    datasetId: dataset.id,
    traceIds: failedIds.slice(0, dataset.room),
  })
}
