import { newMember, type Person } from "@bitfab/api/contract"
import { addMember, listMembers } from "../access/organizations/members"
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
