import type { Category } from "@bitfab/api"
import { contract, id } from "@bitfab/api/contract"
import { z } from "zod"
import { showPerson } from "../render/figures"
import { count, facts, lines, NOTE_CHARS, quote } from "../render/text"
import { defineTool, inParts } from "../tool"

function showCategory(category: Category, maxChars?: number): string {
  const { id, title, description, approvedCount, version } = category
  return facts(
    id,
    quote(title),
    description && quote(description, maxChars),
    count(approvedCount, "approved assertion"),
    `version ${version}`,
  )
}

const saveCategory = defineTool({
  name: "save_category",
  description:
    "Create a category to file assertions and scenarios under, or edit one by id. A new title keeps every decision; a new description returns its approved assertions to pending, so check how many with get_category first.",
  effect: "overwrites",
  input: contract["POST /categories"].input,
  async run(input, call) {
    const { category, reopenedCount } = await call.request("POST /categories", input)
    return lines(
      `Saved category ${showCategory(category, NOTE_CHARS)}`,
      reopenedCount > 0 && `${count(reopenedCount, "approved assertion")} went back to pending.`,
    )
  },
})

const listCategories = defineTool({
  name: "list_categories",
  description: "List the categories, by title.",
  effect: "reads",
  input: z.object(inParts),
  async run(_input, call) {
    const { categories } = await call.request("GET /categories", {})
    const rows = categories.map((category) => showCategory(category, NOTE_CHARS))
    return lines(`Categories: ${rows.length}`, ...rows)
  },
})

const getCategory = defineTool({
  name: "get_category",
  description: "Read a category with its whole description.",
  effect: "reads",
  input: z.object({ id }),
  async run({ id: categoryId }, call) {
    const { category } = await call.request("GET /categories/:categoryId", { categoryId })
    return `Category ${showCategory(category)}`
  },
})

const deleteCategory = defineTool({
  name: "delete_category",
  description: "Delete a category. Its assertions and scenarios stay, unfiled.",
  effect: "overwrites",
  input: z.object({ id }),
  async run({ id: categoryId }, call) {
    const { category } = await call.request("DELETE /categories/:categoryId", { categoryId })
    return `Deleted category ${category.id} ${quote(category.title)}. What it held is now unfiled.`
  },
})

const saveTraceCategories = defineTool({
  name: "save_trace_categories",
  description:
    "Replace a trace's whole set of categories; [] clears it. Its scenario holds them, so a trace with none gets a placeholder that save_scenario can fill in.",
  effect: "overwrites",
  input: contract["POST /traces/:traceId/categories"].input,
  async run(input, call) {
    const { scenario } = await call.request("POST /traces/:traceId/categories", input)
    const rows = scenario.categories.map(({ id, title }) => facts(id, quote(title)))
    const filed = `Categories of trace ${input.traceId} (scenario ${scenario.id}): ${rows.length}`
    return lines(filed, ...rows)
  },
})

const listOrganizationMembers = defineTool({
  name: "list_organization_members",
  description: "List the organization's people, with the emails that assigneeEmail takes.",
  effect: "reads",
  input: contract["GET /organizationMembers"].input,
  async run(_input, call) {
    const { members } = await call.request("GET /organizationMembers", {})
    return lines(count(members.length, "member"), ...members.map(showPerson))
  },
})

export const categoryTools = [
  saveCategory,
  listCategories,
  getCategory,
  deleteCategory,
  saveTraceCategories,
  listOrganizationMembers,
]
