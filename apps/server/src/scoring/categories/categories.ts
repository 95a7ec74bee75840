import type { Category, RouteOutput, SaveCategoryParams } from "@bitfab/api/contract"
import { newId, now } from "../../base/db/columns"
import { lockRows } from "../../base/db/dialect"
import { deleteOwn, selectOwn, updateOwn } from "../../base/db/own-rows"
import type { CategoryRow } from "../../base/db/tables/assertions"
import { notFound } from "../../base/http/errors"
import { changedSinceRead, isOutdated, versionOf } from "../../base/http/versions"
import { groupBy } from "../../base/lib/group-by"
import { excerpt } from "../../base/lib/text-window"
import { type Caller, inTransaction, type Scope } from "../../base/scope"
import { type Change, replaceDecision, UNREVIEWED } from "../assertions/decisions"
import { putAssertions } from "../assertions/queries"
import { categoryRows } from "./queries"

type Saved = RouteOutput<"POST /categories">

async function toCategories(scope: Scope, rows: CategoryRow[]): Promise<Category[]> {
  const totals = await selectOwn(scope, "assertions", { categoryId: rows.map(({ id }) => id) })
    .select(({ fn }) => ["categoryId", "approvalState", fn.countAll<number>().as("count")])
    .where("archivedAt", "is", null)
    .groupBy(["categoryId", "approvalState"])
    .execute()
  const byCategory = groupBy(totals, (total) => total.categoryId)
  return rows.map((row) => {
    const own = byCategory.get(row.id) ?? []
    return {
      ...row,
      assertionCount: own.reduce((sum, { count }) => sum + count, 0),
      approvedCount: own.find((total) => total.approvalState === "approved")?.count ?? 0,
      version: versionOf(row.title, row.description),
    }
  })
}

export async function listCategories(scope: Scope): Promise<Category[]> {
  return toCategories(scope, await categoryRows(scope))
}

/** In a transaction, the category stays locked until it ends. */
export async function getCategory(
  scope: Scope,
  id: string,
  expectedVersion?: string,
): Promise<Category> {
  const query = selectOwn(scope, "categories", { id }).selectAll()
  const [category] = await toCategories(scope, await lockRows(scope.db, query).execute())
  if (!category) throw notFound("Category", id)
  if (!isOutdated(expectedVersion, category.version)) return category
  const present = `It is now "${category.title}", described as "${excerpt(category.description, 1000)}".`
  throw changedSinceRead("This category", present)
}

/** An approval covers the filing too, and was given for what the category used to mean. */
async function reopenApproved(scope: Scope, categoryId: string, change: Change): Promise<number> {
  const query = selectOwn(scope, "assertions", { categoryId, approvalState: "approved" })
    .selectAll()
    .where("archivedAt", "is", null)
    .orderBy("id")
  const approved = await lockRows(scope.db, query).execute()
  await putAssertions(
    scope,
    approved.map((row) => ({
      ...row,
      ...replaceDecision(row, UNREVIEWED, change),
      approvalLostAt: change.at,
    })),
  )
  return approved.length
}

async function editCategory(caller: Caller, id: string, edit: SaveCategoryParams): Promise<Saved> {
  const stored = await getCategory(caller, id, edit.expectedVersion)
  const { title, description = stored.description } = edit
  const isRedefined = description !== stored.description
  if (title === stored.title && !isRedefined) return { category: stored, reopenedCount: 0 }

  const change = { memberId: caller.memberId, at: now() }
  const reopenedCount = isRedefined ? await reopenApproved(caller, id, change) : 0
  await updateOwn(caller, "categories", { id })
    .set({ title, description, updatedAt: change.at })
    .execute()
  return { category: await getCategory(caller, id), reopenedCount }
}

export async function saveCategory(caller: Caller, params: SaveCategoryParams): Promise<Saved> {
  const { id: editedId, title, description = "" } = params
  if (editedId) return inTransaction(caller, (caller) => editCategory(caller, editedId, params))
  const { db, organizationId } = caller
  const [id, createdAt] = [newId(), now()]
  await db
    .insertInto("categories")
    .values({ organizationId, id, title, description, createdAt, updatedAt: createdAt })
    .execute()
  return { category: await getCategory(caller, id), reopenedCount: 0 }
}

export function deleteCategory(
  outer: Scope,
  id: string,
  expectedVersion: string | undefined,
): Promise<Category> {
  return inTransaction(outer, async (scope) => {
    const category = await getCategory(scope, id, expectedVersion)
    await deleteOwn(scope, "categories", { id }).execute()
    const unfiled = await updateOwn(scope, "assertions", { categoryId: id })
      .set({ categoryId: null, categoryJustification: null })
      .returning("id")
      .execute()
    await scope.onScoringChanged(scope, { assertionIds: unfiled.map((row) => row.id) })
    return category
  })
}
