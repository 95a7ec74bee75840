import type { ParsedInput, RouteOutput } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import { readCursor, toPage } from "../../base/http/paging"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { assertionPresenter } from "./present"

/** Pages by id, so that reviewing what was read moves nothing that is still to come. */
export async function listAssertions(
  scope: Scope,
  input: ParsedInput<"GET /assertions">,
): Promise<RouteOutput<"GET /assertions">> {
  const { approvalStates, traceFunctionKey, categoryId, assigneeId, limit } = input
  const [afterId] = readCursor(input.cursor, "string") ?? []
  let matching = selectOwn(scope, "assertions")
    .innerJoin("traces", (join) =>
      join
        .onRef("traces.organizationId", "=", "assertions.organizationId")
        .onRef("traces.id", "=", "assertions.traceId"),
    )
    .where("assertions.archivedAt", "is", null)
  if (traceFunctionKey) matching = matching.where("traces.traceFunctionKey", "=", traceFunctionKey)
  if (categoryId === "unfiled") matching = matching.where("categoryId", "is", null)
  else if (categoryId) matching = matching.where("categoryId", "=", categoryId)
  if (assigneeId === "unassigned") matching = matching.where("assigneeId", "is", null)
  else if (assigneeId) matching = matching.where("assigneeId", "=", assigneeId)

  const found = await (afterId ? matching.where("assertions.id", "<", afterId) : matching)
    .selectAll("assertions")
    .select(["traces.traceFunctionKey", "traces.name as traceName"])
    .where("approvalState", "in", distinct(approvalStates))
    .orderBy("assertions.id", "desc")
    .limit(limit + 1)
    .execute()
  const { rows, ...page } = toPage(found, limit, (row) => [row.id])
  const present = await assertionPresenter(scope)
  const assertions = rows.map((row) => ({
    ...present(row),
    traceFunctionKey: row.traceFunctionKey,
    traceName: row.traceName,
  }))
  if (afterId) return { assertions, counts: null, ...page }

  const counts = { pending: 0, approved: 0, rejected: 0 }
  const totals = await matching
    .select(({ fn }) => ["approvalState", fn.countAll<number>().as("count")])
    .groupBy("approvalState")
    .execute()
  for (const { approvalState, count } of totals) counts[approvalState] = count
  return { assertions, counts, ...page }
}
