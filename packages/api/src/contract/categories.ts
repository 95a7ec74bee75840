import { z } from "zod"
import { categorySummary, expectedVersion, id, timestamp, version } from "./common"
import type { Contract } from "./route"

const category = categorySummary.extend({
  organizationId: id,
  assertionCount: z.int(),
  /** How many of those a new description would send back for approval. */
  approvedCount: z.int(),
  version,
  createdAt: timestamp,
  updatedAt: timestamp,
})

const saveCategoryParams = z.object({
  id: id.optional(),
  expectedVersion,
  title: z.string().trim().min(1, "must not be blank").max(200),
  description: z.string().max(10_000).optional(),
})

export const categoryContract = {
  "POST /categories": {
    summary:
      "Create a category, or edit one by id; a new description reopens its approved assertions",
    input: saveCategoryParams,
    output: z.object({ category, reopenedCount: z.int() }),
  },
  "GET /categories": {
    summary: "List categories by title",
    input: z.object({}),
    output: z.object({ categories: z.array(category) }),
  },
  "GET /categories/:categoryId": {
    summary: "Read a category",
    input: z.object({ categoryId: id }),
    output: z.object({ category }),
  },
  "DELETE /categories/:categoryId": {
    summary: "Delete a category; what was filed under it stays, unfiled",
    input: z.object({ categoryId: id, expectedVersion }),
    output: z.object({ category }),
  },
} satisfies Contract

export type Category = z.output<typeof category>
export type SaveCategoryParams = z.input<typeof saveCategoryParams>
