import type { UserValue } from "@bitfab/core"
import {
  fieldAt,
  hasInterceptor,
  isReplayedTurn,
  isWithinSpan,
  mapPerConversation,
  mapPerTrace,
  overrideMethods,
  pickFields,
  recallState,
  recordState,
  refuseState,
  type StartingState,
  textAt,
} from "@bitfab/core/integration"
import type { Scope } from "./scope"
import { keyOf, placeOf, type Saver, scratchFor, storageOf } from "./scratch-saver"

type Tuple = UserValue
type Write = (...args: unknown[]) => unknown
type History = Record<string, { seed?: unknown; writes: unknown[] }>

/** What one trace found in one thread, or in the part of it that is a subgraph's. */
interface Found {
  checkpointId: string | undefined
  /** For channels that a checkpoint stores as changes: the changes that led up to that one. */
  history?: Promise<History | undefined>
}

/** By the key of the place. */
type Findings = Map<string, Promise<Found>>

const THREAD = "thread"
const WRITES = ["put", "putWrites", "deleteThread"]
const foundInTrace = mapPerTrace<Saver, Findings>()
/** What a replay has put into its scratch savers from recordings, by the storage that each replaces. */
const restoredInReplay = mapPerConversation<object, Findings>()
const observedInTrace = mapPerTrace<unknown, true>()
const diverted = new WeakSet<Saver>()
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
  const configurable = Object(fieldAt(config, "configurable"))
  const saver = configurable.__pregel_checkpointer
  // That key is private. Where it is gone, any thread is taken to be a live one.
  const isLive =
    "__pregel_checkpointer" in configurable
      ? saver && !originals.has(saver)
      : configurable.thread_id !== undefined
  if (!isWithinSpan() || !isLive) return
  observeThread(scope, placeOf(config).thread_id)
}

/** In a replay the write goes to memory. Anywhere else it goes to `real`. */
function divert(saver: Saver, name: string, real: Write): Write {
  return (...args) => {
    if (!hasInterceptor()) return real(...args)
    if (name === "deleteThread") neverRestore(saver, args[0])
    return scratchFor(saver).then((scratch) => scratch[name](...args))
  }
}

/** The checkpointer itself is changed, since an app also calls it directly, to reset a chat. */
function divertDirectWrites(saver: Saver): void {
  if (diverted.has(saver)) return
  diverted.add(saver)
  for (const name of WRITES.filter((each) => saver[each])) {
    const value = divert(saver, name, saver[name].bind(saver))
    Object.defineProperty(saver, name, { value, writable: true, configurable: true })
  }
}

/** A thread that the replay has deleted must not come back from the recording. */
function neverRestore(saver: Saver, thread_id: unknown): void {
  const restored = findingsIn(restoredInReplay(), storageOf(saver))
  restored.set(keyOf({ configurable: { thread_id } }), Promise.resolve({ checkpointId: undefined }))
}

/**
 * A view of a checkpointer. A trace records the checkpoints that it finds there. A replay starts
 * from those, keeps its own in memory, and never calls the checkpointer.
 */
export function watchSaver(scope: Scope, saver: Saver): Saver {
  const getTuple = (config: unknown): Promise<Tuple> =>
    (hasInterceptor() ? replayTuple : recordTuple)(scope, saver, config)
  divertDirectWrites(saver)
  const routed = WRITES.map((name) => [
    name,
    divert(saver, name, (...args) => saver[name](...args)),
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

function findingsIn(all: Map<object, Findings>, owner: object): Findings {
  const findings = all.get(owner) ?? new Map()
  all.set(owner, findings)
  return findings
}

/** A subgraph's namespace is derived from its parent's checkpoint, so it is the same in a replay. */
function stateAt(config: unknown): StartingState {
  const { thread_id, checkpoint_ns } = placeOf(config)
  if (checkpoint_ns) return { name: "subgraphThread", id: checkpoint_ns, carriesOver: true }
  return { name: THREAD, id: thread_id, pairsInOrder: true, carriesOver: true }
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

async function recordStart(
  scope: Scope,
  saver: Saver,
  config: unknown,
  tuple: Tuple,
): Promise<void> {
  const state = stateAt(config)
  const start = tuple ? pickFields(tuple, ["checkpoint", "metadata", "pendingWrites"]) : null
  if (start || state.name === THREAD) await record(scope, saver, state, start)
}

/** Takes what `recallState` returned. */
async function revive(
  scope: Scope,
  saver: Saver,
  state: StartingState,
  output: unknown,
): Promise<UserValue> {
  if (output === undefined) return undefined
  recordState(scope, state, { output })
  return saver.serde.loadsTyped("json", new TextEncoder().encode(JSON.stringify(output)))
}

async function recordTuple(scope: Scope, saver: Saver, config: unknown): Promise<Tuple> {
  const tuple = await saver.getTuple(config)
  const found = findingsIn(foundInTrace(), saver)
  if (!isWithinSpan() || found.has(keyOf(config))) return tuple
  found.set(keyOf(config), Promise.resolve({ checkpointId: tuple?.checkpoint.id }))
  await recordStart(scope, saver, config, tuple)
  return tuple
}

async function replayTuple(scope: Scope, saver: Saver, config: unknown): Promise<Tuple> {
  const found = findingsIn(foundInTrace(), saver)
  if (!found.has(keyOf(config))) found.set(keyOf(config), enter(scope, saver, config))
  await found.get(keyOf(config))
  return (await scratchFor(saver)).getTuple(config)
}

/** A place is restored once. A later turn of the conversation finds there what the replay left. */
async function enter(scope: Scope, saver: Saver, config: unknown): Promise<Found> {
  const recorded = recallState(scope, stateAt(config))
  const restored = findingsIn(restoredInReplay(), storageOf(saver))
  const earlier = restored.get(keyOf(config))
  const found = earlier ?? restore(scope, saver, config, recorded)
  restored.set(keyOf(config), found)
  await found
  if (isReplayedTurn() && (earlier || recorded === undefined)) {
    await recordStart(scope, saver, config, await (await scratchFor(saver)).getTuple(config))
  }
  return found
}

async function restore(
  scope: Scope,
  saver: Saver,
  config: unknown,
  recorded: unknown,
): Promise<Found> {
  const start = await revive(scope, saver, stateAt(config), recorded)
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
  const found = await findingsIn(foundInTrace(), saver).get(keyOf(request.config))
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
  const found = await findingsIn(foundInTrace(), saver).get(keyOf(request.config))
  if (!found?.checkpointId) return own
  found.history ??= revive(scope, saver, historyOf(found), recallState(scope, historyOf(found)))
  const earlier = await found.history
  const joined = Object.entries(own).map(([channel, later]) => {
    const before = "seed" in later ? undefined : earlier?.[channel]
    return [channel, before ? { ...before, writes: [...before.writes, ...later.writes] } : later]
  })
  return Object.fromEntries(joined)
}
