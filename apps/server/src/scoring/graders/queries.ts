import type { Grader, GraderPage, ParsedInput } from "@bitfab/api/contract"
import type { SelectQueryBuilder } from "kysely"
import { fromJson } from "../../base/db/columns"
import type { Tables } from "../../base/db/database"
import { isOneOf } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import type { GraderRow } from "../../base/db/tables/graders"
import { notFound } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import { versionOf } from "../../base/http/versions"
import { splitIds } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"

export function toGrader(grader: GraderRow): Grader {
  const { organizationId: _organizationId, revision: _revision, ...stored } = grader
  const { liveSampleRate: sampleRate, liveDatasetId: datasetId, ...row } = stored
  return {
    ...row,
    check: fromJson(row.check),
    live: sampleRate === null ? null : { sampleRate, datasetId },
    external: row.external === 1,
    version: versionOf(
      row.name,
      row.evaluationFocus,
      row.passCriteria,
      row.failCriteria,
      row.model,
      row.status,
      row.check,
      sampleRate,
      datasetId,
    ),
  }
}

/** Whether the server runs it, by its check or by the judge. */
export function isRunnable(grader: Pick<GraderRow, "status" | "external">): boolean {
  return grader.status === "active" && !grader.external
}

export async function gradersById(
  scope: Scope,
  ids: readonly string[],
): Promise<Map<string, GraderRow>> {
  const rows = await selectOwn(scope, "graders", { id: ids }).selectAll().execute()
  return new Map(rows.map((row) => [row.id, row]))
}

/** Splits grader ids into those that are active graders of this function, and the rest. */
export async function splitAttachable(
  scope: Scope,
  graderIds: string[],
  traceFunctionKey: string,
): Promise<[attachable: string[], rest: string[]]> {
  const graders = [...(await gradersById(scope, graderIds)).values()]
  const usable = graders.filter(
    (row) => row.status === "active" && row.traceFunctionKey === traceFunctionKey,
  )
  return splitIds(
    graderIds,
    usable.map((row) => row.id),
  )
}

export async function getGraderRow(scope: Scope, id: string): Promise<GraderRow> {
  const grader = (await gradersById(scope, [id])).get(id)
  if (!grader) throw notFound("Grader", id)
  return grader
}

export function gradersNamed(
  scope: Scope,
  traceFunctionKey: string,
  names: readonly string[],
): Promise<GraderRow[]> {
  return selectOwn(scope, "graders", { traceFunctionKey, name: names }).selectAll().execute()
}

export function activeRules(
  scope: Scope,
  traceFunctionKey: string,
): SelectQueryBuilder<Tables, "graders", object> {
  const active = selectOwn(scope, "graders", { traceFunctionKey, status: "active" })
  return active.where("check", "is not", null)
}

export async function listGraders(
  scope: Scope,
  { traceFunctionKey, includeArchived, searchQuery, limit, cursor }: ParsedInput<"GET /graders">,
): Promise<GraderPage> {
  let query = selectOwn(scope, "graders")
  if (traceFunctionKey) query = query.where("traceFunctionKey", "=", traceFunctionKey)
  if (!includeArchived) query = query.where("status", "=", "active")
  const after = readCursor(cursor, "string")
  if (after) query = query.where("id", "<", after[0])
  if (searchQuery) {
    // Matched here, because SQLite folds the case of ASCII letters only.
    const wanted = searchQuery.toLowerCase()
    const names = await query.select(["id", "name"]).execute()
    const matches = names.filter(({ name }) => name.toLowerCase().includes(wanted))
    query = query.where(
      isOneOf(
        scope.db,
        "id",
        matches.map(({ id }) => id),
      ),
    )
  }
  const found = await query
    .selectAll()
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute()
  const { rows, ...page } = toPage(found, limit, (row) => [row.id])
  return { graders: rows.map(toGrader), ...page }
}
