import { now } from "../../base/db/columns"
import type { Database } from "../../base/db/database"
import { hashSecret, newSecret } from "../organizations/secrets"

export const SESSION_COOKIE = "bitfab_session"
const HOUR_MS = 3_600_000
export const LIFETIME_MS = {
  link: HOUR_MS,
  invitation: 7 * 24 * HOUR_MS,
  cookie: 30 * 24 * HOUR_MS,
}

export interface SessionHolder {
  organizationId: string
  memberId: string
  apiKeyId: string | null
}

const holderColumns = ["organizationId", "memberId", "apiKeyId"] as const

export async function openSession(
  db: Database,
  kind: "link" | "cookie",
  holder: SessionHolder,
  expiresAt = now(LIFETIME_MS[kind]),
): Promise<string> {
  const secret = newSecret()
  await db.deleteFrom("sessions").where("expiresAt", "<", now()).execute()
  await db
    .insertInto("sessions")
    .values({ ...holder, kind, hash: hashSecret(secret), expiresAt })
    .execute()
  return secret
}

export function findSession(db: Database, cookie: string): Promise<SessionHolder | undefined> {
  return (
    db
      .selectFrom("sessions")
      .select(holderColumns)
      .where("hash", "=", hashSecret(cookie))
      .where("kind", "=", "cookie")
      // A member may have been removed just as they signed in.
      .where((eb) =>
        eb.exists(
          eb
            .selectFrom("members")
            .select("id")
            .whereRef("members.organizationId", "=", "sessions.organizationId")
            .whereRef("members.id", "=", "sessions.memberId")
            .where("removedAt", "is", null),
        ),
      )
      .where("expiresAt", ">", now())
      .executeTakeFirst()
  )
}

/** Ends a session, or uses up a link. Only the first caller learns whose it was. */
export function endSession(
  db: Database,
  kind: "link" | "cookie",
  secret: string,
): Promise<SessionHolder | undefined> {
  return db
    .deleteFrom("sessions")
    .where("hash", "=", hashSecret(secret))
    .where("kind", "=", kind)
    .where("expiresAt", ">", now())
    .returning(holderColumns)
    .executeTakeFirst()
}
