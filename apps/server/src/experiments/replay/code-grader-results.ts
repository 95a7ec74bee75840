import type { ItemOutcome } from "@bitfab/api/contract"
import { chunks } from "../../base/db/chunks"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import type { Grade } from "../../base/db/tables/graders"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { putGraderVerdicts } from "../../scoring/graders/grader-verdicts"
import { gradersNamed } from "../../scoring/graders/queries"

interface GradedItem extends Pick<ItemOutcome, "graderResults" | "errorKind"> {
  originalTraceId: string
  traceId: string | null
}

/** Every attempt may report on the original. The first verdict stays, so results never shift. */
async function putBaselines(scope: Scope, experimentId: string, grades: Grade[]): Promise<void> {
  const { db, organizationId } = scope
  const verdictsLast = grades.toReversed().sort((a, b) => Number(!b.verdict) - Number(!a.verdict))
  const unique = new Map(verdictsLast.map((grade) => [grade.traceId + grade.graderId, grade]))
  for (const chunk of chunks([...unique.values()])) {
    await db
      .insertInto("experimentBaselines")
      .values(chunk.map((grade) => ({ ...grade, organizationId, experimentId })))
      .onConflict((conflict) =>
        conflict
          .columns(["organizationId", "experimentId", "traceId", "graderId"])
          .doUpdateSet(({ ref }) => ({
            verdict: ref("excluded.verdict"),
            reason: ref("excluded.reason"),
          }))
          .where("experimentBaselines.verdict", "is", null),
      )
      .execute()
  }
}

/** Saves what TypeScript graders said as external verdicts, and keeps the experiment's own baseline. */
export async function storeCodeGraderResults(
  scope: Scope,
  experiment: ExperimentRow,
  items: GradedItem[],
): Promise<void> {
  const names = distinct(items.flatMap((item) => item.graderResults ?? []).map(({ name }) => name))
  if (names.length === 0) return
  const graders = await gradersNamed(scope, experiment.traceFunctionKey, names)
  const ids = new Map(graders.filter((row) => row.external).map((row) => [row.name, row.id]))
  const ofOriginals: Grade[] = []
  const ofReplays: Grade[] = []
  for (const { originalTraceId, traceId, errorKind, graderResults = [] } of items) {
    for (const { name, original, replay } of graderResults) {
      const graderId = ids.get(name)
      if (!graderId) continue
      const blank = { graderId, reason: null }
      if (original) ofOriginals.push({ ...blank, ...original, traceId: originalTraceId })
      if (replay && traceId && errorKind !== "miss") {
        ofReplays.push({ ...blank, ...replay, traceId })
      }
    }
  }
  await putBaselines(scope, experiment.id, ofOriginals)
  await putGraderVerdicts(scope, [...ofOriginals, ...ofReplays])
}
