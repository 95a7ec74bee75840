import { BitfabError, MASK } from "@bitfab/core"
import { isStub } from "@bitfab/core/integration"

function entriesOf(value: object): Iterable<[unknown, unknown]> {
  if (value instanceof Map || value instanceof Headers || value instanceof URLSearchParams) {
    return value
  }
  if (value instanceof Set) return [...value].entries()
  return ArrayBuffer.isView(value) ? [] : Object.entries(value)
}

/** Core's finders read recorded JSON. These arguments are live, and may have been adapted. */
function findText(args: unknown[], matches: (text: string) => boolean): string[] {
  const found: string[] = []
  const seen = new Set<object>()
  const pending: [path: string, value: unknown][] = [["input", args]]
  for (const [path, value] of pending) {
    if (typeof value === "string" && matches(value)) found.push(path)
    if (typeof value !== "object" || value === null || seen.has(value)) continue
    seen.add(value)
    for (const [key, child] of entriesOf(value)) pending.push([`${path}.${String(key)}`, child])
  }
  return found
}

export function maskedInputPaths(args: unknown[]): string[] {
  return findText(args, (text) => text.includes(MASK))
}

/** Running a function on a stub would show nothing about the code. */
export function refuseStubbedInputs(args: unknown[], fix: string): void {
  const paths = findText(args, isStub)
  if (paths.length === 0) return
  throw new BitfabError(
    `The trace's input could not be recorded whole: there is a stub at ${paths.slice(0, 5).join(", ")}. ${fix}`,
  )
}
