/** Recorded in place of a credential. */
export const MASK = "<bitfab:redacted>"
/**
 * Recorded in place of a string that is an environment variable's secret. Unlike a bare mask, it
 * says that no data is lost, and that another machine may have nothing in its place.
 */
export const VARIABLE_MASK = `env:${MASK}`
export const FUNCTION_PLACEHOLDER = "<function>"
export const SIGNAL_PLACEHOLDER = "<AbortSignal>"

const STUB_PREFIX = "<unserializable: "

export function stub(reason: string): string {
  return `${STUB_PREFIX}${reason}>`
}

export function tooLargeStub(bytes: number): string {
  return stub(`too_large_${bytes}_bytes`)
}

/** Whether this stands for a value that could not be recorded. */
export function isStub(value: unknown): boolean {
  return typeof value === "string" && value.startsWith(STUB_PREFIX)
}

/** Whether this stands for a value that was masked whole. */
export function isMask(value: unknown): boolean {
  return value === MASK
}

/** In a URL, some of the mask's characters are percent-encoded. */
const ANY_MASK = /(?:<|%3C)bitfab(?::|%3A)redacted(?:>|%3E)/

/** Whether text was masked, whole or in part. */
export function holdsMask(text: string): boolean {
  return ANY_MASK.test(text)
}

/** The parts of a text before, between and after its masks. */
export function splitAtMasks(text: string): string[] {
  return text.split(ANY_MASK)
}

/** Whether this is a function or an abort signal, live or as recorded. They carry no data. */
export function isPlaceholder(value: unknown): boolean {
  if (typeof value === "function" || value instanceof AbortSignal) return true
  return value === FUNCTION_PLACEHOLDER || value === SIGNAL_PLACEHOLDER
}

function findPaths(json: unknown, matches: (text: string) => boolean): string[] {
  const found: string[] = []
  const path: string[] = []
  const visit = (value: unknown): void => {
    if (typeof value === "string" && matches(value)) found.push(path.join("."))
    if (typeof value !== "object" || value === null) return
    for (const [key, child] of Object.entries(value)) {
      path.push(key)
      visit(child)
      path.pop()
    }
  }
  visit(json)
  return found
}

/** The dotted paths of the stubs in recorded JSON. The value itself has the path `""`. */
export function findStubs(json: unknown): string[] {
  return findPaths(json, isStub)
}

/** The dotted paths of the strings in recorded JSON that were masked, whole or in part. */
export function findMasks(json: unknown): string[] {
  return findPaths(json, holdsMask)
}
