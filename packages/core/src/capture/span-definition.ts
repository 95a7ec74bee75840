import { BitfabError } from "../errors/bitfab-error"
import { warnOnce } from "../runtime/warn"
import type { CallTraits } from "../types/interceptor"
import { SPAN_TYPES, type SpanOptions, type SpanType } from "../types/span"
import type { StartSpanOptions } from "../types/tracer"
import { isMarked } from "./mock-policy"

/** A span's options, checked once and shared by all of its calls. */
export interface SpanDefinition {
  traceFunctionKey: string
  /** Absent when each call is named after its function and receiver. */
  name: string | undefined
  functionName: string | undefined
  type: SpanType
  nestedOnly: boolean
  experimentId: string | undefined
  finalize: SpanOptions["finalize"]
  mockOnReplay: SpanOptions["mockOnReplay"]
  isMarked: boolean
  instrumentation: string
  traits: CallTraits
}

function choose<T extends string>(
  option: string,
  value: T | undefined,
  allowed: readonly T[],
  fallback: T,
): T {
  if (value === undefined) return fallback
  if (allowed.includes(value)) return value
  const given = String(value)
  warnOnce(`${option}:${given}`, `Unknown ${option} "${given}". Using "${fallback}".`)
  return fallback
}

function experimentOf({ experimentId, testRunId }: SpanOptions): string | undefined {
  if (experimentId && testRunId && experimentId !== testRunId) {
    throw new BitfabError(
      "`experimentId` and its deprecated alias `testRunId` differ. Pass only `experimentId`.",
    )
  }
  return experimentId || testRunId || undefined
}

export function defineSpan(
  traceFunctionKey: string,
  options: SpanOptions & CallTraits & Pick<StartSpanOptions, "instrumentation">,
  functionName?: string,
): SpanDefinition {
  if (typeof traceFunctionKey !== "string" || traceFunctionKey.trim() === "") {
    throw new BitfabError(
      'The trace function key must be a non-empty string, such as "support-agent".',
    )
  }
  const { unanswerable, tool, modelRequest, requestDigest } = options
  return {
    traceFunctionKey,
    name: options.name ? String(options.name) : undefined,
    functionName: (typeof functionName === "string" && functionName) || undefined,
    type: choose("span type", options.type, SPAN_TYPES, "custom"),
    nestedOnly:
      choose("captureWhen", options.captureWhen, ["always", "nested"], "always") === "nested",
    experimentId: experimentOf(options),
    finalize: options.finalize,
    mockOnReplay: options.mockOnReplay,
    isMarked: isMarked(options.mockOnReplay),
    instrumentation: options.instrumentation ?? "span",
    traits: { unanswerable, tool, modelRequest, requestDigest },
  }
}

function ownerName(receiver: unknown): unknown {
  if (receiver === undefined || receiver === null || receiver === globalThis) return undefined
  try {
    if (typeof receiver === "function") return receiver.name
    return Object.getPrototypeOf(receiver)?.constructor?.name
  } catch {
    return undefined
  }
}

/** `Order.process` for a method, `process` for a function, and the key for an anonymous one. */
export function spanNameFor(definition: SpanDefinition, receiver: unknown): string {
  const { name, functionName, traceFunctionKey } = definition
  if (name || !functionName) return name ?? traceFunctionKey
  if (functionName.startsWith("bound ")) return functionName.slice(6) || traceFunctionKey
  const owner = ownerName(receiver)
  return typeof owner === "string" && owner !== "" && owner !== "Object"
    ? `${owner}.${functionName}`
    : functionName
}
