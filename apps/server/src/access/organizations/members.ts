import type { NewMember, Person } from "@bitfab/api/contract"
import { newId, now } from "../../base/db/columns"
import type { OrganizationScope } from "../../base/db/own-rows"
import { selectOwn } from "../../base/db/own-rows"
import { badRequest } from "../../base/http/errors"

export async function listMembers(scope: OrganizationScope): Promise<Person[]> {
  const rows = await selectOwn(scope, "members").select(["id", "fullName", "email"]).execute()
  const label = (member: Omit<Person, "imageUrl">): string => member.fullName ?? member.email ?? ""
  return rows
    .sort((a, b) => label(a).localeCompare(label(b), "en"))
    .map((row) => ({ ...row, imageUrl: null }))
}

/** Every member by id, for the records that name one. */
export async function membersById(scope: OrganizationScope): Promise<Map<string, Person>> {
  return new Map((await listMembers(scope)).map((member) => [member.id, member]))
}

export async function addMember(
  { db, organizationId }: OrganizationScope,
  { email, fullName }: Partial<NewMember>,
  id = newId(),
): Promise<Person> {
  const member = { id, email: email ?? null, fullName: fullName ?? null }
  const added = await db
    .insertInto("members")
    .values({ ...member, organizationId, createdAt: now() })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst()
  if (!added) throw badRequest(`${email} is already a member of this organization.`)
  return { ...member, imageUrl: null }
}

export async function memberWithEmail(scope: OrganizationScope, email: string): Promise<Person> {
  const member = (await listMembers(scope)).find((each) => each.email === email.toLowerCase())
  if (member) return member
  throw badRequest(
    `${email} is not a member of this organization. Add them with \`bitfab members add\`.`,
  )
}

/** The member that the organization was created with. */
export async function ownerIdOf({ db, organizationId }: OrganizationScope): Promise<string> {
  const organization = db.selectFrom("organizations").where("id", "=", organizationId)
  return (await organization.select("ownerId").executeTakeFirstOrThrow()).ownerId
}
