import type { RecordedSpan, Recording } from "@bitfab/api"
import { BitfabError, type ValueCodec } from "@bitfab/core"
import { findMasks, findStubs, isMask } from "@bitfab/core/integration"
import { ItemTimeoutError } from "../errors"
import { recordedArguments, recordedOutput } from "../recorded-values"
import { maskedInputPaths, refuseStubbedInputs } from "../root-inputs"
import { settlesWithin } from "../timing"
import type { ReplayOptions } from "../types/options"
import type { ReplayItem } from "../types/results"

export interface PreparedInputs {
  root: RecordedSpan
  args: unknown[]
  masked: string[]
}

const ADAPT_IT = "Replace it with adaptInputs, or trace a function that takes plain data."

function rootOf(recording: Recording, adapts: boolean): RecordedSpan {
  const { unreplayableCause, unreplayableReason, spans, rootSpanId } = recording
  const root = spans.find((span) => span.id === rootSpanId)
  if (root && (!unreplayableCause || (unreplayableCause === "input" && adapts))) return root
  throw new BitfabError(`This trace cannot be replayed. ${unreplayableReason ?? "It has no root."}`)
}

async function adapt(
  item: ReplayItem,
  root: RecordedSpan,
  { metadata }: Recording,
  { adaptInputs, itemTimeoutMs }: ReplayOptions,
  previous: ReplayItem[],
): Promise<unknown[]> {
  const { originalTraceId, attempt, input } = item
  const context = {
    originalTraceId,
    originalSpanId: root.id,
    attempt,
    startedAt: root.startedAtUs === null ? null : new Date(root.startedAtUs / 1000),
    metadata: structuredClone(metadata),
    previous,
  }
  const adapting = Promise.resolve(adaptInputs?.(input, context))
  if (itemTimeoutMs && !(await settlesWithin(adapting, itemTimeoutMs))) {
    throw new ItemTimeoutError(itemTimeoutMs)
  }
  const adapted = await adapting
  if (Array.isArray(adapted)) return adapted
  throw new BitfabError("adaptInputs must return the array of arguments, as in ([a]) => [a].")
}

/** Fills in the item's `input` and `originalOutput`. Throws if the trace cannot be replayed. */
export async function prepareInputs(
  item: ReplayItem,
  recording: Recording,
  codec: ValueCodec,
  options: ReplayOptions,
  previous: ReplayItem[],
): Promise<PreparedInputs> {
  const adapts = options.adaptInputs !== undefined
  const root = rootOf(recording, adapts)
  item.originalOutput = recordedOutput(codec, root)
  item.input = recordedArguments(codec, root)
  if (isMask(root.input) && !adapts) {
    throw new BitfabError(`The trace's input was wholly redacted. ${ADAPT_IT}`)
  }
  if (adapts) item.input = await adapt(item, root, recording, options, previous)
  if (findStubs(root.input).length > 0) refuseStubbedInputs(item.input, ADAPT_IT)
  return {
    root,
    // A second copy, so that `input` shows what was passed even if the function changes it.
    args: adapts ? item.input : recordedArguments(codec, root),
    masked: findMasks(root.input).length > 0 ? maskedInputPaths(item.input) : [],
  }
}
