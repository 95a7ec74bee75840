import { type ActiveContext, getContext } from "../capture/context"
import { runFunction } from "../capture/run-call"
import { Span } from "../capture/span"
import { type Frame, frameOf } from "./frame"
import { hook, type RecordEntry } from "./hook"
import { parseSite, type Site } from "./site"

/** The spans of integrations whose own function has been entered. */
const enteredSpans = new WeakSet<Span>()

/** Called at the top of every transformed function, while any trace is open. */
export function discover(description: string): RecordEntry | undefined {
  const context = getContext()
  const frame = frameOf(context)
  if (!context || !frame || hook.paused) return undefined
  const site = parseSite(description)
  if (frame.awaited === site.name) {
    frame.awaited = undefined
    return undefined
  }
  const { subtree } = frame
  if (frame.opaque || !subtree.isDiscovering || isCoveredByIntegration(context, site))
    return undefined
  const definition = subtree.settings.definitionFor(site)
  const depth = depthBeneath(context, frame)
  if (!definition || !subtree.admit(depth)) return undefined

  return (fn, receiver, args, input = args) => {
    const opaque = definition.type === "llm"
    const span = new Span(subtree.recorder, definition, {
      parent: context,
      args: withoutOmitted(input),
      subtree: { subtree, depth, awaited: site.name, opaque } satisfies Frame,
    })
    span.setData("function_file", site.file)
    span.setData("function_line", site.line)
    return runFunction(span, fn, receiver, args)
  }
}

/** The depth of a new span. Integrations' spans have no frame, but each is a level. */
export function depthBeneath(context: ActiveContext, frame: Frame): number {
  let depth = frame.depth + 1
  for (let span = context.span; span && isIntegration(span); span = span.parent) depth++
  return depth
}

function isIntegration(span: Span): boolean {
  return span.definition.instrumentation !== "trace"
}

/** A model call is one span, and so is a tool or a graph node that is named after its function. */
function isCoveredByIntegration({ span }: ActiveContext, site: Site): boolean {
  if (!span || !isIntegration(span)) return false
  if (span.definition.type === "llm") return true
  if (span.name !== site.name || enteredSpans.has(span)) return false
  enteredSpans.add(span)
  return true
}

/** A function sees the parameters that its caller left out as `undefined`. */
function withoutOmitted(args: unknown[]): unknown[] {
  return args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1)
}
