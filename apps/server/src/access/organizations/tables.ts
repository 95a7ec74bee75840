import type { Timestamp } from "../../base/db/columns"

export interface OrganizationTables {
  organizations: { id: string; name: string; ownerId: string; createdAt: Timestamp }
  members: {
    organizationId: string
    id: string
    fullName: string | null
    email: string | null
    createdAt: Timestamp
  }
  apiKeys: {
    organizationId: string
    id: string
    memberId: string
    name: string | null
    hash: string
    prefix: string
    createdAt: Timestamp
    revokedAt: Timestamp | null
  }
  sessions: {
    hash: string
    /** A "link" is exchanged, once, for a "cookie". */
    kind: "link" | "cookie"
    organizationId: string
    memberId: string
    apiKeyId: string | null
    expiresAt: Timestamp
  }
}
