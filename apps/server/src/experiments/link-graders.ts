import { toFlag } from "../base/db/columns"
import { insertRows } from "../base/db/insert-rows"
import { selectOwn, updateOwn } from "../base/db/own-rows"
import type { Scope } from "../base/scope"
import { type ExperimentGrader, type GraderLink, graderSet } from "./grader-set"
import { markAllResults } from "./results/store-results"

/** Returns the links that were new. */
export async function linkGraders(
  scope: Scope,
  experimentId: string,
  links: Omit<GraderLink, "experimentId">[],
): Promise<GraderLink[]> {
  const { db, organizationId } = scope
  const added = await insertRows<"experimentGraders", GraderLink>(
    db,
    "experimentGraders",
    links.map((link) => ({ organizationId, experimentId, ...link })),
    "on conflict do nothing returning *",
  )
  if (added.length > 0) await markAllResults(scope, experimentId)
  return added
}

/** Changes what the experiment asks of each grader for which `changeOf` gives something new. */
export async function relinkGraders(
  scope: Scope,
  experimentId: string,
  changeOf: (grader: ExperimentGrader) => Partial<Pick<GraderLink, "expected" | "revision">>,
): Promise<void> {
  let hasChanged = false
  for (const grader of await graderSet(scope, experimentId)) {
    const { graderId, expected, revision } = { ...grader, ...changeOf(grader) }
    if (expected === grader.expected && revision === grader.revision) continue
    await updateOwn(scope, "experimentGraders", { experimentId, graderId })
      .set({ expected, revision })
      .execute()
    hasChanged = true
  }
  if (hasChanged) await markAllResults(scope, experimentId)
}

/**
 * Gives the experiment its datasets' graders. An archived one joins too, so that its absence shows.
 * Nothing will run a dataset's external grader, so it is waited for only if it has scored one of
 * the originals. Otherwise its verdicts count where they are posted.
 */
export async function linkDatasetGraders(scope: Scope, experimentId: string): Promise<void> {
  const datasetIds = selectOwn(scope, "experimentDatasets", { experimentId }).select("datasetId")
  const graderIds = selectOwn(scope, "datasetGraders")
    .select("graderId")
    .where("datasetId", "in", datasetIds)
  const graders = await selectOwn(scope, "graders")
    .select(["id", "revision", "external", "status"])
    .where("id", "in", graderIds)
    .execute()
  const originalIds = selectOwn(scope, "experimentSelections", { experimentId }).select("traceId")
  const withBaseline = await selectOwn(scope, "graderVerdicts", {
    graderId: graders.flatMap(({ id, external }) => (external ? id : [])),
  })
    .select("graderId")
    .distinct()
    .where("traceId", "in", originalIds)
    .execute()
  const links = graders
    .filter(({ external, status }) => !external || status === "active")
    .map(({ id, revision, external, status }) => ({
      graderId: id,
      revision: status === "active" ? revision : null,
      expected: toFlag(!external || withBaseline.some(({ graderId }) => graderId === id)),
      ownBaseline: 0 as const,
    }))
  await linkGraders(scope, experimentId, links)
}

/**
 * Model graders run at completion, so that is the last moment at which archiving one stops it. A
 * rule has been running from the start.
 */
export async function freezeGraderSet(scope: Scope, experimentId: string): Promise<void> {
  await linkDatasetGraders(scope, experimentId)
  await relinkGraders(
    scope,
    experimentId,
    ({ external, isRule, status, revision, latestRevision }) => {
      if (status === "active") return external ? {} : { revision: revision ?? latestRevision }
      return external || isRule ? {} : { revision: null }
    },
  )
}
