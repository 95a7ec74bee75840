import { BitfabError } from "@bitfab/core"
import { getOrCreate } from "../get-or-create"
import { blankItem, failItem } from "../item/blank-item"
import { whyStopped } from "../item/conversation"
import type { ItemPlace } from "../item/item-runner"
import type { ReplayItem } from "../types/results"
import { BranchHolder } from "./lease-branch"
import type { Pair } from "./plan"
import { feedRecordings, type Job } from "./recording-feed"
import type { ItemSink, ItemToStore, ReplayContext } from "./run-items"

/** What runs in one place: one attempt at the turns of a conversation, or at a trace by itself. */
export type Turns = [Pair, ...Pair[]]

/** The server lists a conversation's turns in order. */
export function groupTurns(pairs: Pair[]): Turns[] {
  const groups = new Map<unknown, Pair[]>()
  for (const pair of pairs) {
    const { turn } = pair.source
    getOrCreate(groups, turn ? `${turn.firstTraceId} ${pair.attempt}` : pair, () => []).push(pair)
  }
  return [...groups.values()] as Turns[]
}

/** Runs turns one after another, on one database branch, until one of them stops the conversation. */
class TurnRunner {
  readonly branch: BranchHolder
  #lastTurn = 0
  /** Why no more turns can run. It quotes no error, which would outlive the deletion of its trace. */
  #stop: string | undefined

  constructor(
    readonly context: ReplayContext,
    readonly place: ItemPlace | undefined,
  ) {
    this.branch = new BranchHolder(context.http, context.plan)
  }

  async run(job: Job, hasNextTurn: boolean): Promise<ItemToStore> {
    const item = blankItem(job.source, job.attempt)
    const turn = item.turn?.number ?? 1
    if (turn > ++this.#lastTurn)
      this.#stop ??= `turn ${this.#lastTurn} of its conversation was deleted`
    if (this.#stop) {
      failItem(item, "earlier-turn", new BitfabError(`Not run, because ${this.#stop}.`))
      return { item }
    }
    const ended = await this.#runItem(item, job, hasNextTurn)
    // A dry run calls nothing, so no turn of it depends on another.
    const isDry = this.context.options.dryRun && this.place
    const why = isDry ? undefined : whyStopped(ended.item, job.recording)
    if (why) this.#stop = `turn ${turn} of its conversation (trace ${item.originalTraceId}) ${why}`
    return ended
  }

  async #runItem(item: ReplayItem, { recording }: Job, hasNextTurn: boolean): Promise<ItemToStore> {
    try {
      if (recording instanceof Error || !this.place) throw recording
      const branch = await this.branch.leaseFor(item)
      const experimentId = this.context.plan.experiment?.experimentId
      const ended = await this.place.run({ item, recording, experimentId, branch, hasNextTurn })
      return { ...ended, dbSnapshotUsage: this.branch.usageBy(ended.item) }
    } catch (error) {
      failItem(item, "replay", error)
      return { item }
    }
  }
}

/** The later turns' recordings are fetched only once the conversation has its turn to run. */
async function* jobsOf(
  { http, options }: ReplayContext,
  first: Job,
  later: Pair[],
): AsyncGenerator<Job> {
  yield first
  yield* feedRecordings(http, later, options.dryRun ?? false)
}

/** `first` is the first of `turns`, with its recording. Returns the items that ended. */
export async function runTurns(
  context: ReplayContext,
  { turns, first, place }: { turns: Turns; first: Job; place: ItemPlace | undefined },
  sink: ItemSink,
): Promise<ReplayItem[]> {
  const runner = new TurnRunner(context, place)
  const items: ReplayItem[] = []
  try {
    for await (const job of jobsOf(context, first, turns.slice(1))) {
      if (items.length > 0 && !(await sink.mayGoOn())) break
      sink.started(job)
      const ended = await runner.run(job, items.length + 1 < turns.length)
      items.push(ended.item)
      sink.add(ended, job)
    }
  } finally {
    await runner.branch.release()
  }
  return items
}
