import type { ApiKey, Person } from "@bitfab/api/contract"
import { newId, now } from "../../base/db/columns"
import type { Database } from "../../base/db/database"
import { deleteOwn, type OrganizationScope, selectOwn, updateOwn } from "../../base/db/own-rows"
import { notFound } from "../../base/http/errors"
import { inTransaction } from "../../base/scope"
import { getMember, membersById } from "./members"
import { hashSecret, newSecret } from "./secrets"

export interface KeyHolder {
  organizationId: string
  memberId: string
  apiKeyId: string
}

export async function listApiKeys(scope: OrganizationScope): Promise<ApiKey[]> {
  const members = await membersById(scope)
  const rows = await selectOwn(scope, "apiKeys")
    .select(["id", "name", "prefix", "memberId", "createdAt", "revokedAt"])
    .orderBy("id")
    .execute()
  return rows.map(({ memberId, ...key }) => ({ ...key, owner: members.get(memberId) as Person }))
}

async function getApiKey(scope: OrganizationScope, keyId: string): Promise<ApiKey> {
  const key = (await listApiKeys(scope)).find(({ id }) => id === keyId)
  if (!key) throw notFound("API key", keyId)
  return key
}

export function createApiKey(
  outer: OrganizationScope & { memberId: string },
  { name, secret = `bf_${newSecret()}` }: { name?: string; secret?: string },
): Promise<{ key: ApiKey; secret: string }> {
  return inTransaction(outer, async (scope) => {
    const id = newId()
    const member = await getMember(scope, scope.memberId)
    await scope.db
      .insertInto("apiKeys")
      .values({
        organizationId: scope.organizationId,
        id,
        memberId: member.id,
        name,
        hash: hashSecret(secret),
        // A supplied key may be short, so never keep more than a fifth of it.
        prefix: secret.slice(0, Math.min(9, secret.length / 5)),
        createdAt: now(),
      })
      .execute()
    return { key: await getApiKey(scope, id), secret }
  })
}

export function revokeApiKey(outer: OrganizationScope, keyId: string): Promise<ApiKey> {
  return inTransaction(outer, async (scope) => {
    await updateOwn(scope, "apiKeys", { id: keyId })
      .set({ revokedAt: now() })
      .where("revokedAt", "is", null)
      .execute()
    await deleteOwn(scope, "sessions", { apiKeyId: keyId }).execute()
    return getApiKey(scope, keyId)
  })
}

export function findKeyHolder(db: Database, secret: string): Promise<KeyHolder | undefined> {
  return db
    .selectFrom("apiKeys")
    .select(["organizationId", "memberId", "id as apiKeyId"])
    .where("hash", "=", hashSecret(secret))
    .where("revokedAt", "is", null)
    .executeTakeFirst()
}
