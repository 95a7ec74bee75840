import { newId, now } from "../../base/db/columns"
import type { Database } from "../../base/db/database"
import type { Organization } from "../../base/db/tables/access"
import { inTransaction } from "../../base/scope"
import { createApiKey } from "./api-keys"
import { addMember } from "./members"

export const FIRST_ORGANIZATION = "default"

export function listOrganizations(db: Database): Promise<Organization[]> {
  return db.selectFrom("organizations").selectAll().orderBy("id").execute()
}

/** Creates an organization with its owner and a first key. Undefined when the name is taken. */
export function createOrganization(
  outer: Database,
  name: string,
  key: { name?: string; secret?: string } = {},
): Promise<{ organization: Organization; secret: string } | undefined> {
  return inTransaction({ db: outer }, async ({ db }) => {
    const organization = await db
      .insertInto("organizations")
      .values({ id: newId(), name, ownerId: newId(), createdAt: now() })
      .onConflict((conflict) => conflict.doNothing())
      .returningAll()
      .executeTakeFirst()
    if (!organization) return undefined
    const owner = { db, organizationId: organization.id, memberId: organization.ownerId }
    await addMember(owner, { fullName: "Owner" }, owner.memberId)
    return { organization, secret: (await createApiKey(owner, key)).secret }
  })
}

/** Sets up an empty database, and returns its key. Returns nothing on every later start. */
export async function bootstrap(db: Database, secret?: string): Promise<string | undefined> {
  if ((await listOrganizations(db)).length > 0) return undefined
  return (await createOrganization(db, FIRST_ORGANIZATION, { name: "first key", secret }))?.secret
}
