import type { ParsedInput } from "@bitfab/api/contract"
import type { GraderRow } from "../../base/db/tables/graders"
import { badRequest } from "../../base/http/errors"
import { NO_JUDGE } from "../../base/judge/judge-error"
import type { Scope } from "../../base/scope"
import { getDatasetRow } from "../datasets/queries"

async function checkDataset(scope: Scope, grader: GraderRow, datasetId: string): Promise<void> {
  const { name, traceFunctionKey, archivedAt } = await getDatasetRow(scope, datasetId)
  if (traceFunctionKey !== grader.traceFunctionKey) {
    throw badRequest(
      `Dataset "${name}" belongs to "${traceFunctionKey}", so it cannot take the traces of "${grader.traceFunctionKey}".`,
    )
  }
  if (archivedAt) throw badRequest(`Dataset "${name}" is archived. Restore it, or choose another.`)
}

/** What a save's `live` changes in a grader's row. Only what it changes is checked. */
export async function liveColumns(
  scope: Scope,
  grader: GraderRow,
  live: ParsedInput<"POST /graders">["live"],
): Promise<Partial<GraderRow>> {
  if (live === undefined) return {}
  if (!live) return { liveSampleRate: null, liveDatasetId: null }
  if (grader.external) throw badRequest("An external grader is never run, so it cannot be live.")
  if (!grader.check && grader.liveSampleRate === null && scope.judge.models.length === 0) {
    throw badRequest(`A model grader needs a judge to be live. ${NO_JUDGE}`)
  }
  const { sampleRate = grader.liveSampleRate ?? 1, datasetId = grader.liveDatasetId } =
    live === true ? {} : live
  if (datasetId && datasetId !== grader.liveDatasetId) await checkDataset(scope, grader, datasetId)
  return { liveSampleRate: sampleRate, liveDatasetId: datasetId }
}
