import type { SpanHandle, StartSpanOptions } from "../types/tracer"
import { getContext, runUnrecordedRoot } from "./context"
import { isMarked } from "./mock-policy"
import type { Recorder } from "./recorder"
import { Span } from "./span"
import { defineSpan } from "./span-definition"

const INERT_SPAN: SpanHandle = Object.freeze({
  id: "",
  traceId: "",
  recording: false,
  run: <T>(fn: () => T) => fn(),
  intercept: () => undefined,
  addContext() {},
  setPrompt() {},
  addUsage() {},
  end() {},
})

const UNRECORDED_ROOT: SpanHandle = Object.freeze({ ...INERT_SPAN, run: runUnrecordedRoot })

export function startSpan(
  recorder: Recorder,
  traceFunctionKey: string | undefined,
  options: StartSpanOptions,
): SpanHandle {
  const parent = recorder.parentContext(
    options.parent?.run(getContext) ?? getContext(isMarked(options.mockOnReplay)),
  )
  const key = traceFunctionKey ?? (parent?.span ?? parent?.trace.root)?.definition.traceFunctionKey
  if (key === undefined) return INERT_SPAN
  const definition = defineSpan(key, options)
  if (definition.nestedOnly && !parent) return INERT_SPAN
  if (!recorder.isRecording(parent)) return UNRECORDED_ROOT
  return new Span(recorder, definition, { parent, args: options.input ?? [] })
}
