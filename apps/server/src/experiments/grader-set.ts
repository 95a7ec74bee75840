import { selectOwn } from "../base/db/own-rows"
import type { ExperimentGraderRow } from "../base/db/tables/experiments"
import type { GraderRow } from "../base/db/tables/graders"
import type { Scope } from "../base/scope"
import type { Evaluation } from "../scoring/graders/queue-grading"

export type GraderLink = Omit<ExperimentGraderRow, "organizationId">

export interface ExperimentGrader
  extends GraderLink,
    Pick<GraderRow, "name" | "external" | "status"> {
  isRule: boolean
  latestRevision: number
}

export async function graderSet(scope: Scope, experimentId: string): Promise<ExperimentGrader[]> {
  const rows = await selectOwn(scope, "experimentGraders", { experimentId })
    .innerJoin("graders", "graders.id", "experimentGraders.graderId")
    .select(["experimentId", "graderId", "expected", "ownBaseline", "name", "external", "status"])
    .select(["experimentGraders.revision", "graders.revision as latestRevision", "check"])
    .where("graders.organizationId", "=", scope.organizationId)
    .orderBy("graderId")
    .execute()
  return rows.map(({ check, ...grader }) => ({ ...grader, isRule: check !== null }))
}

/** Those that the server runs on every replay, at the experiment's wording. */
export function runnableGraders(graders: ExperimentGrader[]): Omit<Evaluation, "traceId">[] {
  return graders.flatMap(({ graderId, revision, external, expected }) =>
    expected && revision !== null && !external ? { graderId, revision } : [],
  )
}
