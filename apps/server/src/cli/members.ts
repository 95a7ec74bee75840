import { memberChanges, newMember, type Person } from "@bitfab/api/contract"
import {
  addMember,
  editMember,
  listMembers,
  memberWithEmail,
  ownerIdOf,
  removeMember,
} from "../access/organizations/members"
import { inviteMember } from "../access/sessions/sign-in-links"
import type { OrganizationScope } from "../base/db/own-rows"
import { validate } from "../base/http/validate"
import { type OrganizationFlags, printRows, withOrganization } from "./administer"

function printMembers(members: Person[]): void {
  printRows(
    ["id", "name", "email"],
    members.map(({ id, fullName, email }) => [id, fullName, email]),
  )
}

export async function add(
  email: string,
  flags: OrganizationFlags & { name?: string },
): Promise<void> {
  const member = validate(newMember, { email, fullName: flags.name })
  printMembers([await withOrganization(flags, (scope) => addMember(scope, member))])
}

export async function list(flags: OrganizationFlags): Promise<void> {
  printMembers(await withOrganization(flags, listMembers))
}

/** The owner starts with no address, so has a word of their own. */
async function idOf(scope: OrganizationScope, member: string): Promise<string> {
  return member === "owner" ? ownerIdOf(scope) : (await memberWithEmail(scope, member)).id
}

export function edit(
  member: string,
  flags: OrganizationFlags & { name?: string; email?: string },
): Promise<void> {
  const changes = validate(memberChanges, { email: flags.email, fullName: flags.name })
  return withOrganization(flags, async (scope) => {
    printMembers([await editMember(scope, await idOf(scope, member), changes)])
  })
}

export function remove(member: string, flags: OrganizationFlags): Promise<void> {
  return withOrganization(flags, async (scope) => {
    await removeMember(scope, await idOf(scope, member))
    console.log(`Removed ${member}, and revoked their keys.`)
  })
}

export function link(member: string, flags: OrganizationFlags & { url: string }): Promise<void> {
  if (!/^https?:$/.test(URL.parse(flags.url)?.protocol ?? "")) {
    throw new Error(`--url must be the server's address, such as https://bitfab.example.com.`)
  }
  return withOrganization(flags, async (scope) => {
    const { path } = await inviteMember(scope, await idOf(scope, member))
    console.log(new URL(path, flags.url).href)
  })
}
