/**
 * The one value of this name in the process, whichever copy of the package made it. The number in
 * the key changes whenever copies could no longer use each other's values.
 */
export function shared<T>(name: string, create: () => T): T {
  const holder = globalThis as Record<symbol, unknown>
  const key = Symbol.for(`bitfab.core.2.${name}`)
  holder[key] ??= create()
  return holder[key] as T
}
