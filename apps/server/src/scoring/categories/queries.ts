import type { Category, CategorySummary, SaveCategoryParams } from "@bitfab/api/contract"
import { newId, now } from "../../base/db/columns"
import { lockRows } from "../../base/db/dialect"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import { badRequest, notFound } from "../../base/http/errors"
import { distinct } from "../../base/lib/id-lists"
import { inTransaction, type Scope } from "../../base/scope"
import { UNREVIEWED } from "../assertions/edit-assertion"

export async function listCategories(scope: Scope): Promise<Category[]> {
  const rows = await selectOwn(scope, "categories").selectAll().orderBy("id").execute()
  return rows.sort((a, b) => a.title.localeCompare(b.title, "en"))
}

/** Every category by id, in title order, for the records that name one. */
export async function categoriesById(scope: Scope): Promise<Map<string, CategorySummary>> {
  const categories = await listCategories(scope)
  return new Map(categories.map(({ id, title, description }) => [id, { id, title, description }]))
}

/** Refuses ids that are not this organization's categories, and names them. */
export async function requireCategories(scope: Scope, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return
  const categories = await categoriesById(scope)
  const missing = distinct(ids).filter((id) => !categories.has(id))
  if (missing.length > 0) {
    throw badRequest(`This organization has no category with the id ${missing.join(" or ")}.`)
  }
}

export async function getCategory(scope: Scope, id: string): Promise<Category> {
  const query = selectOwn(scope, "categories", { id }).selectAll()
  const category = await lockRows(scope.db, query).executeTakeFirst()
  if (!category) throw notFound("Category", id)
  return category
}

export function saveCategory(scope: Scope, params: SaveCategoryParams): Promise<Category> {
  const { id, title, description = "" } = params
  if (id) return inTransaction(scope, (scope) => editCategory(scope, id, params))
  const { db, organizationId } = scope
  const createdAt = now()
  return db
    .insertInto("categories")
    .values({ organizationId, id: newId(), title, description, createdAt, updatedAt: createdAt })
    .returningAll()
    .executeTakeFirstOrThrow()
}

async function editCategory(scope: Scope, id: string, edit: SaveCategoryParams): Promise<Category> {
  const stored = await getCategory(scope, id)
  const { title, description = stored.description } = edit
  if (title === stored.title && description === stored.description) return stored

  const updatedAt = now()
  // An approval covers the category too, and was given for its old meaning.
  await updateOwn(scope, "assertions", { categoryId: id })
    .set({ ...UNREVIEWED, updatedAt })
    .where("archivedAt", "is", null)
    .where("approvalState", "!=", "pending")
    .execute()
  return updateOwn(scope, "categories", { id })
    .set({ title, description, updatedAt })
    .returningAll()
    .executeTakeFirstOrThrow()
}

export function deleteCategory(scope: Scope, id: string): Promise<Category> {
  return inTransaction(scope, async ({ db, organizationId }) => {
    const category = await db
      .deleteFrom("categories")
      .where("organizationId", "=", organizationId)
      .where("id", "=", id)
      .returningAll()
      .executeTakeFirst()
    if (!category) throw notFound("Category", id)
    await db
      .updateTable("assertions")
      .set({ categoryId: null, categoryJustification: null })
      .where("organizationId", "=", organizationId)
      .where("categoryId", "=", id)
      .execute()
    return category
  })
}
