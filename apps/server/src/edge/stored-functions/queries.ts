import type { ParsedInput, StoredFunction } from "@bitfab/api/contract"
import { newId, now } from "../../base/db/columns"
import { lockRows } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import { inTransaction, type Scope } from "../../base/scope"

export async function storedFunctionNames({
  db,
  organizationId,
}: Scope): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom("storedFunctions")
    .select(["id", "name"])
    .where("organizationId", "=", organizationId)
    .execute()
  return new Map(rows.map(({ id, name }) => [id, name]))
}

export async function findStoredFunction(
  { db, organizationId }: Scope,
  { name, versionNumber }: ParsedInput<"POST /functions/lookup">,
): Promise<StoredFunction | undefined> {
  const row = await db
    .selectFrom("storedFunctions as stored")
    .innerJoin("storedFunctionVersions as version", (join) =>
      join
        .onRef("version.organizationId", "=", "stored.organizationId")
        .onRef("version.functionId", "=", "stored.id"),
    )
    .select(["stored.id", "name", "version.id as versionId", "versionNumber"])
    .select(["prompt", "providers", "version.createdAt as updatedAt"])
    .where("stored.organizationId", "=", organizationId)
    .where("name", "=", name)
    .$if(versionNumber !== undefined, (query) =>
      query.where("versionNumber", "=", versionNumber ?? 0),
    )
    .orderBy("versionNumber", "desc")
    .limit(1)
    .executeTakeFirst()
  return row && { ...row, providers: JSON.parse(row.providers) }
}

/** Creates the function if need be, and holds it until the transaction ends. */
async function lockFunction(scope: Scope, name: string): Promise<string> {
  await scope.db
    .insertInto("storedFunctions")
    .values({ organizationId: scope.organizationId, id: newId(), name, createdAt: now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute()
  const query = selectOwn(scope, "storedFunctions", { name }).select("id")
  return (await lockRows(scope.db, query).executeTakeFirstOrThrow()).id
}

export function saveStoredFunction(
  caller: Scope,
  { name, prompt, providers: given }: ParsedInput<"POST /functions">,
): Promise<StoredFunction> {
  return inTransaction(caller, async (scope) => {
    const functionId = await lockFunction(scope, name)
    const latest = await findStoredFunction(scope, { name })
    const providers = JSON.stringify(given ?? latest?.providers ?? [])
    if (latest?.prompt === prompt && JSON.stringify(latest.providers) === providers) return latest
    await scope.db
      .insertInto("storedFunctionVersions")
      .values({
        organizationId: scope.organizationId,
        id: newId(),
        functionId,
        versionNumber: (latest?.versionNumber ?? 0) + 1,
        providers,
        prompt,
        createdAt: now(),
      })
      .execute()
    return (await findStoredFunction(scope, { name })) as StoredFunction
  })
}
