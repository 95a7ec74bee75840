import { type ActiveContext, getContext } from "../capture/context"
import { checkMockSetting, isMarked } from "../capture/mock-policy"
import { declaredKind } from "../capture/result-shape"
import { runFunction } from "../capture/run-call"
import { Span } from "../capture/span"
import { defineSpan } from "../capture/span-definition"
import { override } from "../capture/unread"
import { imitate } from "../capture/wrap"
import { BitfabError } from "../errors/bitfab-error"
import { MixedTracingError } from "../errors/mixed-tracing-error"
import { CONFIGURE_SPAN, type ModelWrapperOptions } from "../integration/model-wrapper"
import type { UserFunction } from "../types/span"
import { methodDecorator } from "./decorator"
import { depthBeneath } from "./discover"
import { type Frame, frameOf, runInFrame } from "./frame"
import { entryNameOf, sourceNameOf } from "./site"
import type { NodeMethodDecorator, NodeOptions } from "./types"

export function nodeDecorator(options: NodeOptions): NodeMethodDecorator {
  checkNodeOptions(options)
  return methodDecorator("node", (method, name) => wrapInNode(options, method, name))
}

function checkNodeOptions({ capture, mockOnReplay }: NodeOptions): void {
  checkMockSetting(mockOnReplay)
  if (capture === false && isMarked(mockOnReplay)) {
    throw new BitfabError(
      "A node cannot have both `capture: false` and `mockOnReplay`: a call that is not recorded has no output to replay.",
    )
  }
}

export function wrapInNode<F extends UserFunction>(
  options: NodeOptions,
  fn: F | undefined,
  methodName?: string,
): F {
  if (typeof fn !== "function") {
    throw new BitfabError("withNode needs a function to wrap: withNode([options], fn).")
  }
  checkNodeOptions(options)
  if (CONFIGURE_SPAN in fn) return configureModelSpan(options, fn)
  const body = fn
  const functionName = methodName ?? sourceNameOf(fn)
  const awaited = entryNameOf(functionName)
  const label = options.name || awaited
  if (!label) {
    throw new BitfabError(
      "withNode needs a named function: write withNode(async function search() {…}), or pass `name`.",
    )
  }
  // Each call takes the key of the root that it runs beneath.
  const template = defineSpan(label, { ...options, instrumentation: "trace" }, functionName)

  function traced(this: unknown, ...args: unknown[]): unknown {
    const context = getContext(template.isMarked)
    const frame = enclosingFrame(context, label)
    if (!context || !frame) {
      // A replay must see a marked call even where no `withTrace` is above it.
      if (!template.isMarked || !context?.trace.run?.options.interceptor)
        return Reflect.apply(body, this, args)
      const start = { parent: context, args, receiver: this }
      return runFunction(new Span(context.trace.recorder, template, start), body, this, args)
    }
    if (options.capture === false) {
      return callUnrecorded(context, { ...frame, awaited }, body, this, args)
    }
    const { subtree } = frame
    const { traceFunctionKey, mockOnReplayDefault } = subtree.settings
    const mockOnReplay = template.mockOnReplay ?? (mockOnReplayDefault || undefined)
    subtree.wake()
    const span = new Span(
      subtree.recorder,
      { ...template, traceFunctionKey, mockOnReplay, isMarked: isMarked(mockOnReplay) },
      {
        parent: context,
        args,
        receiver: this,
        subtree: { subtree, depth: depthBeneath(context, frame), awaited } satisfies Frame,
      },
    )
    return runFunction(span, body, this, args)
  }
  return imitate(traced as F, fn)
}

function enclosingFrame(context: ActiveContext | undefined, label: string): Frame | undefined {
  if (context?.surface !== "opt-in") return frameOf(context)
  throw new MixedTracingError(
    `"${label}" uses withNode() or node() beneath withSpan(), where there is no withTrace() root to configure. Make the root a withTrace(), or wrap this call in withSpan().`,
  )
}

/** The frame tells the function's own check that this call is already accounted for. */
function callUnrecorded(
  context: ActiveContext,
  frame: Frame,
  fn: UserFunction,
  receiver: unknown,
  args: unknown[],
): unknown {
  if (!declaredKind(fn).endsWith("generator")) {
    return runInFrame(context, frame, () => Reflect.apply(fn, receiver, args))
  }
  // A generator's body, and so its check, starts with its first step.
  const generator = Reflect.apply(fn, receiver, args) as Generator
  const { next } = generator
  override(generator, "next", (value: unknown) =>
    runInFrame(context, frame, () => next.call(generator, value)),
  )
  return generator
}

/** A provider's wrapper opens its own span, so the node's options go to that one. */
function configureModelSpan<F extends UserFunction>(options: NodeOptions, wrapper: F): F {
  const configure = Reflect.get(wrapper, CONFIGURE_SPAN) as (options: ModelWrapperOptions) => F
  const plain = configure(options)
  const mocked = configure({ ...options, mockModelsOnReplay: true })
  let latest = plain
  // A proxy, so that what the wrapper reports of its last call, such as `collector`, stays readable.
  return new Proxy(plain, {
    get: (target, key) => Reflect.get(key === CONFIGURE_SPAN ? target : latest, key),
    apply(_target, receiver, args) {
      const frame = enclosingFrame(getContext(), options.name ?? wrapper.name)
      latest = frame?.subtree.settings.mockOnReplayDefault ? mocked : plain
      return Reflect.apply(latest, receiver, args)
    },
  })
}
