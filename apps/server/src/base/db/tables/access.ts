import { id } from "@bitfab/api/contract"
import type { Timestamp } from "../columns"
import { optionalText, type RowOf, time } from "./column-types"

export const members = {
  id,
  fullName: optionalText,
  email: optionalText,
  createdAt: time,
  /** The row stays, so that what they decided keeps their name. */
  removedAt: time.nullable().default(null),
}
export type MemberRow = RowOf<typeof members>

export interface Organization {
  id: string
  name: string
  ownerId: string
  createdAt: Timestamp
}

export interface ApiKeyRow {
  organizationId: string
  id: string
  memberId: string
  name: string | null
  hash: string
  prefix: string
  createdAt: Timestamp
  revokedAt: Timestamp | null
}

export interface SessionRow {
  hash: string
  /** A "link" is exchanged, once, for a "cookie". */
  kind: "link" | "cookie"
  organizationId: string
  memberId: string
  apiKeyId: string | null
  expiresAt: Timestamp
}
