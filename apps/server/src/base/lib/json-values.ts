import { isRecord } from "@bitfab/core/integration"

export type JsonObject = Record<string, unknown>

/** Senders may put a stub string in place of any key, so no field's type is taken on trust. */
export function asObject(value: unknown): JsonObject {
  return isRecord(value) ? value : {}
}

export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isRecord) : []
}

export function asText(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null
}

export function asCount(value: unknown): number | null {
  return Number.isSafeInteger(value) && (value as number) >= 0 ? (value as number) : null
}
