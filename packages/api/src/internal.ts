// What Bitfab's own packages share. It is not documented, and may change in any release.

export { isRecord } from "@bitfab/core/integration"
export * from "./first-difference"
export * from "./wording/account"
export * from "./wording/call-count"
export * from "./wording/counted"
export * from "./wording/coverage"
export * from "./wording/departures"
export * from "./wording/findings"
export * from "./wording/rule-preview"
export * from "./wording/turn"

/** Writes an id of 32 digits, as OpenTelemetry has them, as a UUID. Any other text stays as it is. */
export function withDashes(id: string): string {
  return id.replace(/^(\w{8})(\w{4})(\w{4})(\w{4})(\w{12})$/, "$1-$2-$3-$4-$5")
}
