import { selectOwn } from "../base/db/own-rows"
import type { ExperimentGraderRow } from "../base/db/tables/experiments"
import type { GraderRow } from "../base/db/tables/graders"
import type { Scope } from "../base/scope"
import type { Evaluation } from "../scoring/graders/queue-grading"

export type GraderLink = Omit<ExperimentGraderRow, "organizationId">

export interface ExperimentGrader
  extends GraderLink,
    Pick<GraderRow, "name" | "external" | "status"> {
  latestRevision: number
}

export function graderSet(scope: Scope, experimentId: string): Promise<ExperimentGrader[]> {
  return selectOwn(scope, "experimentGraders", { experimentId })
    .innerJoin("graders", "graders.id", "experimentGraders.graderId")
    .select(["experimentId", "graderId", "expected", "ownBaseline", "name", "external", "status"])
    .select(["experimentGraders.revision", "graders.revision as latestRevision"])
    .where("graders.organizationId", "=", scope.organizationId)
    .orderBy("graderId")
    .execute()
}

/** Those that the judge runs on every replay, at the experiment's wording. */
export function judgedGraders(graders: ExperimentGrader[]): Omit<Evaluation, "traceId">[] {
  return graders.flatMap(({ graderId, revision, external, expected }) =>
    expected && revision !== null && !external ? { graderId, revision } : [],
  )
}
