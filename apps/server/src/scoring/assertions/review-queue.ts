import type { ParsedInput, RouteOutput } from "@bitfab/api/contract"
import type { SelectQueryBuilder } from "kysely"
import type { Tables } from "../../base/db/database"
import { selectOwn } from "../../base/db/own-rows"
import { readCursor, toPage } from "../../base/http/paging"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { assertionPresenter } from "./present"
import { unknownAssertion } from "./queries"

const TRACE_COLUMNS = ["traces.traceFunctionKey", "traces.name as traceName"] as const

function withTraces(scope: Scope): SelectQueryBuilder<Tables, "assertions" | "traces", object> {
  return selectOwn(scope, "assertions")
    .innerJoin("traces", (join) =>
      join
        .onRef("traces.organizationId", "=", "assertions.organizationId")
        .onRef("traces.id", "=", "assertions.traceId"),
    )
    .where("assertions.archivedAt", "is", null)
}

export async function getAssertion(
  scope: Scope,
  { assertionId }: ParsedInput<"GET /assertions/:assertionId">,
): Promise<RouteOutput<"GET /assertions/:assertionId">> {
  const row = await withTraces(scope)
    .selectAll("assertions")
    .select(TRACE_COLUMNS)
    .where("assertions.id", "=", assertionId)
    .executeTakeFirst()
  if (!row) throw unknownAssertion(assertionId)
  const { traceFunctionKey, traceName } = row
  return { assertion: { ...(await assertionPresenter(scope))(row), traceFunctionKey, traceName } }
}

/** Pages by id, so that reviewing what was read moves nothing that is still to come. */
export async function listAssertions(
  scope: Scope,
  input: ParsedInput<"GET /assertions">,
): Promise<RouteOutput<"GET /assertions">> {
  const { approvalStates, traceFunctionKey, categoryId, assigneeId, limit } = input
  const [afterId] = readCursor(input.cursor, "string") ?? []
  let matching = withTraces(scope)
  if (traceFunctionKey) matching = matching.where("traces.traceFunctionKey", "=", traceFunctionKey)
  if (categoryId === "unfiled") matching = matching.where("categoryId", "is", null)
  else if (categoryId) matching = matching.where("categoryId", "=", categoryId)
  if (assigneeId === "unassigned") matching = matching.where("assigneeId", "is", null)
  else if (assigneeId) matching = matching.where("assigneeId", "=", assigneeId)

  const found = await (afterId ? matching.where("assertions.id", "<", afterId) : matching)
    .selectAll("assertions")
    .select(TRACE_COLUMNS)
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
