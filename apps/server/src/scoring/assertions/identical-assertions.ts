import { isDeepStrictEqual } from "node:util"
import { fromJson } from "../../base/db/columns"
import { lockRows } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import type { AssertionRow } from "../../base/db/tables/assertions"
import type { Scope } from "../../base/scope"
import { assertionsOf } from "./queries"

function wordingOf({
  assertion,
  passCriteria,
  failCriteria,
  target,
  check,
}: AssertionRow): unknown {
  return [assertion, passCriteria, failCriteria, fromJson(target), fromJson(check)]
}

/**
 * Finds the assertion, neither archived nor rejected, that says the same as a new one on its trace.
 * The traces stay locked until the transaction ends, so that two callers cannot both add it.
 */
export async function identicalFinder(
  scope: Scope,
  traceIds: string[],
): Promise<(added: AssertionRow) => AssertionRow | undefined> {
  const traces = selectOwn(scope, "traces", { id: traceIds }).select("id").orderBy("id")
  await lockRows(scope.db, traces).execute()
  const stored = await assertionsOf(scope, traceIds)
  return (added) =>
    stored
      .get(added.traceId)
      ?.find(
        (row) =>
          row.approvalState !== "rejected" && isDeepStrictEqual(wordingOf(row), wordingOf(added)),
      )
}
