import type { JsonText, Timestamp } from "../../base/db/columns"

export interface StoredFunctionTables {
  storedFunctions: { organizationId: string; id: string; name: string; createdAt: Timestamp }
  storedFunctionVersions: {
    organizationId: string
    id: string
    functionId: string
    /** From 1. */
    versionNumber: number
    providers: JsonText
    createdAt: Timestamp
    prompt: string
  }
}
