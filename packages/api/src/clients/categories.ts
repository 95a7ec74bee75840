import type { Category, SaveCategoryParams } from "../contract/categories"
import type { HttpClient } from "../http-client"

export class CategoriesClient {
  constructor(private readonly http: HttpClient) {}

  /** Creates a category, or edits one by `id`. A new description reopens its approved assertions. */
  async save(params: SaveCategoryParams): Promise<Category> {
    return (await this.http.request("POST /categories", params)).category
  }

  async get(id: string): Promise<Category> {
    return (await this.http.request("GET /categories/:categoryId", { categoryId: id })).category
  }

  async list(): Promise<Category[]> {
    return (await this.http.request("GET /categories", {})).categories
  }

  /** Resolves with the removed category. What was filed under it stays, unfiled. */
  async delete(id: string): Promise<Category> {
    return (await this.http.request("DELETE /categories/:categoryId", { categoryId: id })).category
  }
}
