import type { UserValue } from "@bitfab/core"
import {
  fieldAt,
  hasInterceptor,
  isWithinSpan,
  mapPerTrace,
  overrideMethods,
  pickFields,
  recallState,
  recordState,
  refuseState,
  type StartingState,
  textAt,
} from "@bitfab/core/integration"
import { load } from "./load"
import type { Scope } from "./scope"

type Saver = UserValue
type Tuple = UserValue
type History = Record<string, { seed?: unknown; writes: unknown[] }>

/** What one trace found in one thread, or in the part of it that is a subgraph's. */
interface Found {
  checkpointId: string | undefined
  /** For channels that a checkpoint stores as changes: the changes that led up to that one. */
  history?: Promise<History | undefined>
}

/** One trace's use of one checkpointer. */
interface Use {
  found: Map<string, Promise<Found>>
  /** In a replay, where its checkpoints go. */
  scratch?: Promise<Saver>
}

const THREAD = "thread"
const usesOfTrace = mapPerTrace<Saver, Use>()
const observedInTrace = mapPerTrace<unknown, true>()
const originals = new WeakMap<Saver, Saver>()

/** Returns the user's own checkpointer, whether it is given that or our wrapper of it. */
export function originalSaver(saver: Saver): Saver {
  return originals.get(saver) ?? saver
}

/** Stops a replay that would use a live thread, since a callback handler cannot replace the checkpointer. */
export function observeThread(scope: Scope, threadId: unknown): void {
  const seen = observedInTrace()
  const reason =
    `The graph would read and write its checkpointer's thread "${threadId}". Use the LangGraph ` +
    "integration's instrument(graph), which replays a thread from its recording."
  refuseState(scope, THREAD, reason)
  if (seen.has(threadId)) return
  seen.set(threadId, true)
  recordState(scope, { name: THREAD, id: threadId }, { output: null, summary: true })
}

/** Middleware sees a run only after it has begun, so all it can do is stop one that is not instrumented. */
export function observeUnwatchedThread(scope: Scope, config: unknown): void {
  const saver = fieldAt(config, "configurable", "__pregel_checkpointer")
  if (!isWithinSpan() || !saver || originals.has(saver)) return
  observeThread(scope, placeOf(config).thread_id)
}

/**
 * A view of a checkpointer. A trace records the checkpoints that it finds there. A replay starts
 * from those, keeps its own in memory, and never calls the checkpointer.
 */
export function watchSaver(scope: Scope, saver: Saver): Saver {
  const getTuple = (config: unknown): Promise<Tuple> =>
    (hasInterceptor() ? replayTuple : recordTuple)(scope, saver, config)
  const routed = ["put", "putWrites", "deleteThread"].map((name) => [
    name,
    (...args: unknown[]) =>
      hasInterceptor()
        ? scratchFor(saver).then((scratch) => scratch[name](...args))
        : saver[name](...args),
  ])
  const view = overrideMethods(saver, {
    ...Object.fromEntries(routed),
    getTuple,
    get: async (config: unknown) => (await getTuple(config))?.checkpoint,
    async *list(...args: unknown[]): AsyncGenerator<Tuple> {
      yield* (hasInterceptor() ? await scratchFor(saver) : saver).list(...args)
    },
    getDeltaChannelHistory: (request: { config: unknown }) =>
      (hasInterceptor() ? replayHistory : recordHistory)(scope, saver, request),
  })
  originals.set(view, saver)
  return view
}

function useOf(saver: Saver): Use {
  const uses = usesOfTrace()
  const use = uses.get(saver) ?? { found: new Map() }
  uses.set(saver, use)
  return use
}

function scratchFor(saver: Saver): Promise<Saver> {
  const use = useOf(saver)
  use.scratch ??= load("@langchain/langgraph").then(
    ({ MemorySaver }) => new MemorySaver(saver.serde),
  )
  return use.scratch
}

function placeOf(config: unknown): { thread_id: unknown; checkpoint_ns: string } {
  return {
    thread_id: fieldAt(config, "configurable", "thread_id"),
    checkpoint_ns: textAt(config, "configurable", "checkpoint_ns") ?? "",
  }
}

function keyOf(config: unknown): string {
  return JSON.stringify(placeOf(config))
}

/** A subgraph's namespace is derived from its parent's checkpoint, so it is the same in a replay. */
function stateAt(config: unknown): StartingState {
  const { thread_id, checkpoint_ns } = placeOf(config)
  if (checkpoint_ns) return { name: "subgraphThread", id: checkpoint_ns }
  return { name: THREAD, id: thread_id, pairsInOrder: true }
}

function historyOf({ checkpointId }: Found): StartingState {
  return { name: "threadHistory", id: checkpointId }
}

/** Uses the checkpointer's own JSON form, which preserves messages and can be masked like any value. */
async function record(
  scope: Scope,
  saver: Saver,
  state: StartingState,
  value: unknown,
): Promise<void> {
  try {
    const [, bytes] = await saver.serde.dumpsTyped(value)
    recordState(scope, state, { output: JSON.parse(new TextDecoder().decode(bytes)) })
  } catch {
    recordState(scope, state, { output: "Not stored as JSON", summary: true })
  }
}

async function recall(scope: Scope, saver: Saver, state: StartingState): Promise<UserValue> {
  const output = recallState(scope, state)
  if (output === undefined) return undefined
  recordState(scope, state, { output })
  return saver.serde.loadsTyped("json", new TextEncoder().encode(JSON.stringify(output)))
}

async function recordTuple(scope: Scope, saver: Saver, config: unknown): Promise<Tuple> {
  const tuple = await saver.getTuple(config)
  const { found } = useOf(saver)
  if (!isWithinSpan() || found.has(keyOf(config))) return tuple
  found.set(keyOf(config), Promise.resolve({ checkpointId: tuple?.checkpoint.id }))
  const state = stateAt(config)
  const start = tuple ? pickFields(tuple, ["checkpoint", "metadata", "pendingWrites"]) : null
  if (start || state.name === THREAD) await record(scope, saver, state, start)
  return tuple
}

async function replayTuple(scope: Scope, saver: Saver, config: unknown): Promise<Tuple> {
  const { found } = useOf(saver)
  if (!found.has(keyOf(config))) found.set(keyOf(config), restore(scope, saver, config))
  await found.get(keyOf(config))
  return (await scratchFor(saver)).getTuple(config)
}

async function restore(scope: Scope, saver: Saver, config: unknown): Promise<Found> {
  const start = await recall(scope, saver, stateAt(config))
  if (!start) return { checkpointId: undefined }
  const { checkpoint, metadata, pendingWrites = [] } = start
  const scratch = await scratchFor(saver)
  const stored = await scratch.put({ configurable: placeOf(config) }, checkpoint, metadata)
  const byTask = new Map<string, unknown[]>()
  for (const [taskId, ...write] of pendingWrites) {
    byTask.set(taskId, (byTask.get(taskId) ?? []).concat([write]))
  }
  for (const [taskId, writes] of byTask) await scratch.putWrites(stored, writes, taskId)
  return { checkpointId: checkpoint.id }
}

async function recordHistory(
  scope: Scope,
  saver: Saver,
  request: { config: unknown },
): Promise<History> {
  const history = await saver.getDeltaChannelHistory(request)
  const found = await useOf(saver).found.get(keyOf(request.config))
  const checkpointId = textAt(request.config, "configurable", "checkpoint_id")
  if (!found?.checkpointId || found.checkpointId !== checkpointId || found.history) return history
  found.history = Promise.resolve(undefined)
  await record(scope, saver, historyOf(found), history)
  return history
}

/** The replay's own changes, after those that the original found. */
async function replayHistory(
  scope: Scope,
  saver: Saver,
  request: { config: unknown },
): Promise<History> {
  const own: History = await (await scratchFor(saver)).getDeltaChannelHistory(request)
  const found = await useOf(saver).found.get(keyOf(request.config))
  if (!found?.checkpointId) return own
  found.history ??= recall(scope, saver, historyOf(found))
  const earlier = await found.history
  const joined = Object.entries(own).map(([channel, later]) => {
    const before = "seed" in later ? undefined : earlier?.[channel]
    return [channel, before ? { ...before, writes: [...before.writes, ...later.writes] } : later]
  })
  return Object.fromEntries(joined)
}
