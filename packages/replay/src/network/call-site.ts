import type { Patches } from "./patches"

/** A stack, and the stack of the code that scheduled the callback in which it was taken. */
interface Origin {
  stack?: string
  scheduledBy: Origin | undefined
  depth: number
}

interface Frame {
  file: string
  line: string
}

/** The type of async resource with which the guard keeps a caller's context for later. */
export const CARRIED_CONTEXT = "BitfabCarriedContext"

const ALL_FRAMES = 60
/** How many frames are kept for each type of async resource. Ticks are many, so theirs are few. */
const KEPT_FRAMES = new Map([
  ["TickObject", 12],
  ["Immediate", 30],
  ["GETADDRINFOREQWRAP", 12],
  ["QUERYWRAP", 12],
  [CARRIED_CONTEXT, ALL_FRAMES],
])
const MAX_DEPTH = 8
const FRAME = /^\s*at (?:async )?(?:.*? \()?((?:file:\/\/|\/|[A-Za-z]:\\).*):(\d+):\d+\)?$/
const IN_A_PACKAGE = /[\\/]node_modules[\\/]/
export const IN_THE_COMPILER = /[\\/]node_modules[\\/](esbuild|tsx)[\\/]/

const origins = new WeakMap<object, Origin>()

function captureOrigin(frames: number): Origin {
  const resource = process.getBuiltinModule("node:async_hooks").executionAsyncResource()
  const parent = origins.get(resource)
  const scheduledBy = parent && parent.depth < MAX_DEPTH ? parent : undefined
  const origin = { scheduledBy, depth: (scheduledBy?.depth ?? 0) + 1 }
  const limit = Error.stackTraceLimit
  Error.stackTraceLimit = frames
  Error.captureStackTrace(origin, captureOrigin)
  Error.stackTraceLimit = limit
  return origin
}

function framesOf({ stack }: Origin): Frame[] {
  const { fileURLToPath } = process.getBuiltinModule("node:url")
  return String(stack)
    .split("\n")
    .flatMap((text) => {
      const [, place, line] = FRAME.exec(text) ?? []
      if (!place || !line) return []
      return [{ file: place.startsWith("file:") ? fileURLToPath(place) : place, line }]
    })
}

/**
 * A pool writes a tick or two after it was asked to, when the app's frames are gone. So the stack
 * is kept of whatever schedules a tick or a DNS lookup in an item. It is formatted only if needed.
 */
export function keepScheduledStacks(patches: Patches, isInItem: () => boolean): void {
  const hook = process.getBuiltinModule("node:async_hooks").createHook({
    init(_id, type, _trigger, resource) {
      const frames = KEPT_FRAMES.get(type)
      if (frames && isInItem()) origins.set(resource, captureOrigin(frames))
    },
  })
  hook.enable()
  patches.onRestore(() => hook.disable())
}

/** The frames that led here, nearest first, without Node's or the guard's own. */
function* callers(): Generator<Frame> {
  const { dirname } = process.getBuiltinModule("node:path")
  let guardFolder: string | undefined
  for (
    let origin: Origin | undefined = captureOrigin(ALL_FRAMES);
    origin;
    origin = origin.scheduledBy
  ) {
    for (const frame of framesOf(origin)) {
      // The first frame is this function's. A linked install is not under node_modules.
      guardFolder ??= dirname(frame.file)
      if (dirname(frame.file) !== guardFolder) yield frame
    }
  }
}

/** The nearest "file:line" of the app's own code, if any led here. */
export function findCallSite(): string | undefined {
  const { relative } = process.getBuiltinModule("node:path")
  for (const { file, line } of callers()) {
    if (!IN_A_PACKAGE.test(file)) return `${relative(process.cwd(), file)}:${line}`
  }
  return undefined
}

/**
 * tsx compiles a lazy import with esbuild's own process, and looks for its watcher on a pipe when a
 * thread loads it. That is loading code, not a side effect.
 */
export function isCalledByCompiler(): boolean {
  const [nearest] = callers()
  return nearest !== undefined && IN_THE_COMPILER.test(nearest.file)
}
