import {
  createApiKey,
  findKeyHolder,
  listApiKeys,
  revokeApiKey,
} from "../access/organizations/api-keys"
import { memberWithEmail } from "../access/organizations/members"
import { createOrganization } from "../access/organizations/organizations"
import { type OrganizationFlags, printRows, withDatabase, withOrganization } from "./administer"

interface CreateFlags extends OrganizationFlags {
  newOrg?: string
  member?: string
  name?: string
}

function keyOfNewOrganization(flags: CreateFlags, name: string): Promise<string> {
  return withDatabase({ ...flags, create: true }, async (db) => {
    const created = await createOrganization(db, name, { name: flags.name })
    if (!created)
      throw new Error(`The organization "${name}" exists. Use --org to add a key to it.`)
    return created.secret
  })
}

function keyOfMember(flags: CreateFlags): Promise<string> {
  return withOrganization(flags, async (scope, { ownerId }) => {
    const memberId = flags.member ? (await memberWithEmail(scope, flags.member)).id : ownerId
    return (await createApiKey({ ...scope, memberId }, { name: flags.name })).secret
  })
}

export async function createKey(flags: CreateFlags): Promise<void> {
  console.log(await (flags.newOrg ? keyOfNewOrganization(flags, flags.newOrg) : keyOfMember(flags)))
}

export async function listKeys(flags: OrganizationFlags): Promise<void> {
  const keys = await withOrganization(flags, listApiKeys)
  printRows(
    ["id", "prefix", "name", "owner", "created", "revoked"],
    keys.map(({ id, prefix, name, owner, createdAt, revokedAt }) => {
      return [id, prefix, name, owner.email ?? owner.fullName, createdAt, revokedAt]
    }),
  )
}

export function revokeKey(given: string, flags: OrganizationFlags): Promise<void> {
  return withOrganization(flags, async (scope) => {
    const keyId = (await findKeyHolder(scope.db, given))?.apiKeyId ?? given
    const keys = await listApiKeys(scope)
    const [key, another] = keys.filter(({ id, prefix }) => id === keyId || prefix === given)
    if (!key || another) {
      throw new Error("That names no single key of this organization. Take an id from `keys list`.")
    }
    await revokeApiKey(scope, key.id)
    console.log(`Revoked key ${key.id}.`)
  })
}
