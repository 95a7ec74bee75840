// What Bitfab's own packages share. It is not documented, and may change in any release.

export { isRecord } from "@bitfab/core/integration"

/** "1 span", "1,200 spans". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`
}
