import type { MemberChanges, NewMember, OrganizationMember, Person } from "@bitfab/api/contract"
import { newId, now } from "../../base/db/columns"
import { lockRows } from "../../base/db/dialect"
import { deleteOwn, type OrganizationScope, selectOwn, updateOwn } from "../../base/db/own-rows"
import type { MemberRow } from "../../base/db/tables/access"
import { badRequest, notFound } from "../../base/http/errors"
import { changedSinceRead, isOutdated, versionOf } from "../../base/http/versions"
import { inTransaction } from "../../base/scope"

export function nameOf({ fullName, email }: Pick<Person, "fullName" | "email">): string {
  return fullName ?? email ?? ""
}

function toPerson({ id, fullName, email }: MemberRow): Person {
  return { id, fullName, email, imageUrl: null }
}

function toMember(row: MemberRow, ownerId: string): OrganizationMember {
  const version = versionOf(row.fullName, row.email)
  return { ...toPerson(row), isOwner: row.id === ownerId, version }
}

/** The member that the organization was created with. */
export async function ownerIdOf({ db, organizationId }: OrganizationScope): Promise<string> {
  const organization = db.selectFrom("organizations").where("id", "=", organizationId)
  return (await organization.select("ownerId").executeTakeFirstOrThrow()).ownerId
}

export async function listMembers(scope: OrganizationScope): Promise<OrganizationMember[]> {
  const ownerId = await ownerIdOf(scope)
  const rows = await selectOwn(scope, "members")
    .selectAll()
    .where("removedAt", "is", null)
    .execute()
  return rows
    .sort((a, b) => nameOf(a).localeCompare(nameOf(b), "en"))
    .map((row) => toMember(row, ownerId))
}

/** Every member by id, removed ones too, for the records that name one. */
export async function membersById(scope: OrganizationScope): Promise<Map<string, Person>> {
  const rows = await selectOwn(scope, "members").selectAll().execute()
  return new Map(rows.map((row) => [row.id, toPerson(row)]))
}

/** In a transaction, the member cannot be removed until it ends. */
export async function getMember(scope: OrganizationScope, id: string): Promise<OrganizationMember> {
  const query = selectOwn(scope, "members", { id }).selectAll().where("removedAt", "is", null)
  const row = await lockRows(scope.db, query).executeTakeFirst()
  if (!row) throw notFound("Member", id)
  return toMember(row, await ownerIdOf(scope))
}

export async function memberWithEmail(scope: OrganizationScope, email: string): Promise<Person> {
  const member = (await listMembers(scope)).find((each) => each.email === email.toLowerCase())
  if (member) return member
  throw badRequest(
    `${email} is not a member of this organization. Add them in the web app's settings, or with \`bitfab members add\`.`,
  )
}

/** A removed member comes back under their address. Their old keys stay revoked. */
export async function addMember(
  scope: OrganizationScope,
  { email, fullName }: Partial<NewMember>,
  id = newId(),
): Promise<OrganizationMember> {
  const added = await scope.db
    .insertInto("members")
    .values({ organizationId: scope.organizationId, id, email, fullName, createdAt: now() })
    .onConflict((conflict) =>
      conflict
        .columns(["organizationId", "email"])
        .doUpdateSet({ fullName, removedAt: null })
        .where("members.removedAt", "is not", null),
    )
    .returningAll()
    .executeTakeFirst()
  if (!added) throw badRequest(`${email} is already a member of this organization.`)
  return toMember(added, await ownerIdOf(scope))
}

async function refuseTakenEmail(scope: OrganizationScope, email: string): Promise<void> {
  const holder = await selectOwn(scope, "members", { email }).select("removedAt").executeTakeFirst()
  if (!holder) return
  throw badRequest(
    holder.removedAt
      ? `${email} belongs to a removed member. Add them again, or choose another address.`
      : `${email} is already a member of this organization.`,
  )
}

export function editMember(
  outer: OrganizationScope,
  id: string,
  { fullName, email, expectedVersion }: MemberChanges,
): Promise<OrganizationMember> {
  if (!fullName && !email) throw badRequest("Nothing to update. Send a name, an email or both.")
  return inTransaction(outer, async (scope) => {
    const stored = await getMember(scope, id)
    if (isOutdated(expectedVersion, stored.version)) {
      const present = [stored.fullName, stored.email].filter(Boolean).join(", ")
      throw changedSinceRead("This member", `They are now ${present}.`)
    }
    if (email && email !== stored.email) await refuseTakenEmail(scope, email)
    await updateOwn(scope, "members", { id }).set({ fullName, email }).execute()
    return getMember(scope, id)
  })
}

export function removeMember(outer: OrganizationScope, id: string): Promise<OrganizationMember> {
  return inTransaction(outer, async (scope) => {
    const member = await getMember(scope, id)
    if (member.isOwner) {
      throw badRequest(
        "The owner cannot be removed, because the server's own sign-in link is theirs. Change their name and address instead.",
      )
    }
    const removedAt = now()
    await updateOwn(scope, "members", { id }).set({ removedAt }).execute()
    await updateOwn(scope, "apiKeys", { memberId: id })
      .set({ revokedAt: removedAt })
      .where("revokedAt", "is", null)
      .execute()
    await deleteOwn(scope, "sessions", { memberId: id }).execute()
    await updateOwn(scope, "assertions", { assigneeId: id })
      .set({ assigneeId: null, updatedAt: removedAt })
      .execute()
    return member
  })
}
