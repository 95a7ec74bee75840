interface Builtins {
  "node:async_hooks": typeof import("node:async_hooks")
  "node:child_process": typeof import("node:child_process")
  "node:http": typeof import("node:http")
  "node:https": typeof import("node:https")
  "node:process": typeof import("node:process")
  "node:timers": typeof import("node:timers")
  "node:worker_threads": typeof import("node:worker_threads")
  "node:zlib": typeof import("node:zlib")
}

/** A Node module where there is one. Not an import, so that browser bundles stay free of it. */
export function nodeBuiltin<Id extends keyof Builtins>(id: Id): Builtins[Id] | undefined {
  try {
    return globalThis.process?.getBuiltinModule?.(id) as Builtins[Id] | undefined
  } catch {
    // Next.js's edge runtime has Node's functions, but only to throw from them.
    return undefined
  }
}
