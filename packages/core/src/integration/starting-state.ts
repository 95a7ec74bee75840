import { getContext } from "../capture/context"
import { offerWithoutSpan } from "../capture/intercept"
import type { Answer, InterceptedCall } from "../types/interceptor"
import { type IntegrationScope, toolPolicy } from "./policy"

/** Something that an agent starts from and that is not in its input, such as a thread's history. */
export interface StartingState {
  /** The name of its span. */
  name: string
  /** Tells several of one name apart. */
  id?: unknown
  /**
   * If no recording has this id, the next recording of that name is used, since a replay may make
   * new ids.
   */
  pairsInOrder?: boolean
  /**
   * One turn of a conversation leaves it for the next. When the conversation is replayed whole, only
   * the first turn that had it gets its recording.
   */
  carriesOver?: boolean
}

function mapPer<TKey, TValue>(ownerOf: () => object | undefined): () => Map<TKey, TValue> {
  const maps = new WeakMap<object, Map<TKey, TValue>>()
  return () => {
    const owner = ownerOf() ?? {}
    const map = maps.get(owner) ?? new Map()
    maps.set(owner, map)
    return map
  }
}

/** Returns a function that gives each trace a map of its own. Outside a trace it keeps nothing. */
export function mapPerTrace<TKey, TValue>(): () => Map<TKey, TValue> {
  return mapPer(() => getContext()?.trace)
}

/** Like `mapPerTrace`, but the turns of a conversation that is replayed whole share one map. */
export function mapPerConversation<TKey, TValue>(): () => Map<TKey, TValue> {
  return mapPer(() => conversationOfRun() ?? getContext()?.trace)
}

function conversationOfRun(): object | undefined {
  return getContext()?.trace.run?.options.conversation
}

/** Whether this code runs as a turn of a conversation that is replayed whole. */
export function isReplayedTurn(): boolean {
  return conversationOfRun() !== undefined
}

/** Whether the active span is the root of its trace. */
export function isRootActive(): boolean {
  const context = getContext()
  return context?.span !== undefined && context.span === context.trace.root
}

/** Records the state as a span. With `summary` in the outcome, it was seen but cannot be rebuilt. */
export function recordState(
  { tracer, traceFunctionKey }: IntegrationScope,
  { name, id }: StartingState,
  outcome: { output: unknown; summary?: boolean },
): void {
  const input = id === undefined ? [] : [id]
  tracer.startSpan(traceFunctionKey, { name, input, captureWhen: "nested" }).end(outcome)
}

/** In a replay, returns the state that the original recorded. It throws if that state cannot be rebuilt. */
export function recallState(scope: IntegrationScope, state: StartingState): unknown {
  return offerState(scope, state)?.value
}

/** Fails a replay that lacks this state, unless `mockToolsOnReplay` sets its name to false. */
export function refuseState(scope: IntegrationScope, name: string, reason: string): void {
  offerState(scope, { name }, reason)
}

/**
 * Settings such as a run's `context` may hold clients and credentials, so a root records only
 * which of them it had. A replay that has none in their place fails.
 */
export function checkSettings(scope: IntegrationScope, settings: Record<string, unknown>): void {
  if (!isRootActive()) return
  const state = { name: "settings" }
  const given = Object.keys(settings).filter((name) => settings[name] !== undefined)
  for (const name of (recallState(scope, state) ?? []) as string[]) {
    if (given.includes(name)) continue
    const reason = `The original run was given "${name}", which is never recorded.`
    refuseState(scope, name, `${reason} Pass it in the function that you replay.`)
  }
  if (given.length > 0) recordState(scope, state, { output: given })
}

function offerState(
  { traceFunctionKey, options }: IntegrationScope,
  { name, id, pairsInOrder = false, carriesOver = false }: StartingState,
  unanswerable?: string,
): Answer | undefined {
  const mocking = options.mockToolsOnReplay
  const isNamed = typeof mocking === "object" && Object.hasOwn(mocking ?? {}, name)
  const call: Omit<InterceptedCall, "parentPath" | "input"> = {
    traceFunctionKey,
    name,
    type: "custom",
    args: id === undefined ? [] : [id],
    mockOnReplay: !isNamed || toolPolicy(mocking, name) !== false,
    unanswerable,
    state: { pairsInOrder, carriesOver },
  }
  return offerWithoutSpan(call) as Answer | undefined
}
