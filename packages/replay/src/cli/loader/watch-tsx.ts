import Module, { register } from "node:module"
import { JAVASCRIPT, runsAlike } from "./plain-modules"
import { registerTsx, requireLoader } from "./register-tsx"

const HOOKS = "./watch-hooks.js"

/**
 * Where Node has hooks that need no thread, tsx may use those, which ours do not surround. Bitfab's
 * own TypeScript source always needs tsx.
 */
export function canWatchTsx(file: string): boolean {
  return JAVASCRIPT.test(file) && !("registerHooks" in Module) && JAVASCRIPT.test(import.meta.url)
}

/** `isAlike` is asked about each module until it has once said no. */
function watchRequire(
  resolveInNode: typeof requireLoader._resolveFilename,
  check: (isAlike: () => boolean) => void,
): void {
  const { _resolveFilename: resolve, prototype } = requireLoader
  const { _compile: compile } = prototype
  requireLoader._resolveFilename = function (...args) {
    const file = resolve.apply(this, args)
    check(() => resolveInNode.apply(this, args) === file)
    return file
  }
  prototype._compile = function (source, file, ...rest) {
    check(() => runsAlike(file, source, "commonjs"))
    return compile.call(this, source, file, ...rest)
  }
}

/**
 * Registers tsx. The result tells whether Node alone would have loaded all the modules so far in the
 * same way: the same file for every import, and the same code for every file.
 */
export async function registerWatchedTsx(tsconfig: string | undefined): Promise<() => boolean> {
  const differs = new Int32Array(new SharedArrayBuffer(4))
  const resolveInNode = requireLoader._resolveFilename
  register(HOOKS, import.meta.url)
  await registerTsx(tsconfig)
  register(HOOKS, import.meta.url, { data: differs })
  watchRequire(resolveInNode, (isAlike) => {
    try {
      if (differs[0] === 0 && !isAlike()) differs[0] = 1
    } catch {
      differs[0] = 1
    }
  })
  // A `require` hook of the app's own must go on top of tsx's, so tsx cannot come after it.
  const compiler = requireLoader._extensions[".js"]
  return () => differs[0] === 0 && requireLoader._extensions[".js"] === compiler
}
