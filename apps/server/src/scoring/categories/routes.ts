import type { categoryContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { deleteCategory, getCategory, listCategories, saveCategory } from "./categories"

export const categoryRoutes: Handlers<typeof categoryContract> = {
  "POST /categories": saveCategory,
  "GET /categories": async (caller) => ({ categories: await listCategories(caller) }),
  "GET /categories/:categoryId": async (caller, { categoryId }) => ({
    category: await getCategory(caller, categoryId),
  }),
  "DELETE /categories/:categoryId": async (caller, { categoryId, expectedVersion }) => ({
    category: await deleteCategory(caller, categoryId, expectedVersion),
  }),
}
