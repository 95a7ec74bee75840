import type { CategorySummary } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import type { CategoryRow } from "../../base/db/tables/assertions"
import { badRequest } from "../../base/http/errors"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"

/** In title order. */
export async function categoryRows(scope: Scope): Promise<CategoryRow[]> {
  const rows = await selectOwn(scope, "categories").selectAll().orderBy("id").execute()
  return rows.sort((a, b) => a.title.localeCompare(b.title, "en"))
}

/** Every category by id, in title order, for the records that name one. */
export async function categoriesById(scope: Scope): Promise<Map<string, CategorySummary>> {
  const categories = await categoryRows(scope)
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
