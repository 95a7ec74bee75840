import type { categoryContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { deleteCategory, getCategory, listCategories, saveCategory } from "./queries"

export const categoryRoutes: Handlers<typeof categoryContract> = {
  "POST /categories": async (caller, input) => ({ category: await saveCategory(caller, input) }),
  "GET /categories": async (caller) => ({ categories: await listCategories(caller) }),
  "GET /categories/:categoryId": async (caller, { categoryId }) => ({
    category: await getCategory(caller, categoryId),
  }),
  "DELETE /categories/:categoryId": async (caller, { categoryId }) => ({
    category: await deleteCategory(caller, categoryId),
  }),
}
