import type { ItemOutcome } from "@bitfab/api/contract"
import { upsertRows } from "../../base/db/insert-rows"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import type { Grade } from "../../base/db/tables/graders"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { putExternalVerdicts } from "../../scoring/graders/grader-verdicts"
import { gradersNamed } from "../../scoring/graders/queries"

interface GradedItem extends Pick<ItemOutcome, "graderResults" | "errorKind"> {
  originalTraceId: string
  traceId: string | null
}

/** Every attempt may report on the original. The first verdict stays, so results never shift. */
async function putBaselines(scope: Scope, experimentId: string, grades: Grade[]): Promise<void> {
  const verdictsLast = grades.toReversed().sort((a, b) => Number(!b.verdict) - Number(!a.verdict))
  const unique = new Map(verdictsLast.map((grade) => [grade.traceId + grade.graderId, grade]))
  const rows = [...unique.values()].map((grade) => ({ ...grade, experimentId }))
  const mayReplace = `"experimentBaselines".verdict is null`
  await upsertRows(
    scope,
    "experimentBaselines",
    rows,
    ["experimentId", "traceId", "graderId"],
    mayReplace,
  )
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
  const byId = new Map(graders.map((row) => [row.id, row]))
  await putExternalVerdicts(scope, [...ofOriginals, ...ofReplays], byId)
}
