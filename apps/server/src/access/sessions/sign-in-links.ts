import { now, type Timestamp } from "../../base/db/columns"
import { deleteOwn, type OrganizationScope } from "../../base/db/own-rows"
import { type Caller, inTransaction } from "../../base/scope"
import { getMember } from "../organizations/members"
import { LIFETIME_MS, openSession } from "./sessions"

/** A link ends with the key that made it, so a revoked key leaves its holder no way back in. */
type Inviter = OrganizationScope & Pick<Caller, "apiKeyId">

/** The secret part of a link. It is a fragment, which browsers keep out of requests, and so out of proxy logs. */
export async function signInFragment(
  { db, organizationId, apiKeyId = null }: Inviter,
  memberId: string,
  expiresAt?: Timestamp,
): Promise<string> {
  const holder = { organizationId, memberId, apiKeyId }
  return `#token=${await openSession(db, "link", holder, expiresAt)}`
}

/** A new link ends the member's unused ones, so one that was sent to the wrong place can be stopped. */
export function inviteMember(
  outer: Inviter,
  memberId: string,
): Promise<{ path: string; expiresAt: Timestamp }> {
  return inTransaction(outer, async (scope) => {
    await getMember(scope, memberId)
    await deleteOwn(scope, "sessions", { memberId, kind: "link" }).execute()
    const expiresAt = now(LIFETIME_MS.invitation)
    return { path: `/${await signInFragment(scope, memberId, expiresAt)}`, expiresAt }
  })
}
