import type { UserValue } from "@bitfab/core"
import { fieldAt, isReplayedTurn, mapPerConversation, textAt } from "@bitfab/core/integration"
import { load } from "./load"

export type Saver = UserValue

export function placeOf(config: unknown): { thread_id: unknown; checkpoint_ns: string } {
  return {
    thread_id: fieldAt(config, "configurable", "thread_id"),
    checkpoint_ns: textAt(config, "configurable", "checkpoint_ns") ?? "",
  }
}

export function keyOf(config: unknown): string {
  return JSON.stringify(placeOf(config))
}

/**
 * What stands for a checkpointer's storage. An app may make a new object for its database in every
 * turn of a conversation, but a new `MemorySaver` has forgotten everything.
 */
export function storageOf(saver: Saver): object {
  return isReplayedTurn() && saver.constructor.name !== "MemorySaver" ? saver.constructor : saver
}

/**
 * A `MemorySaver` takes the greatest id for the latest checkpoint. Ids come from the clock, which
 * differs between the replays that share a process, so this one notes which was put last.
 */
async function createScratch({ serde }: Saver): Promise<Saver> {
  const { MemorySaver } = await load("@langchain/langgraph")
  const latest = new Map<string, string>()
  const Scratch: Saver = class extends MemorySaver {
    put(config: unknown, checkpoint: { id: string }, ...rest: unknown[]): unknown {
      latest.set(keyOf(config), checkpoint.id)
      return super.put(config, checkpoint, ...rest)
    }

    getTuple(config: UserValue): unknown {
      const checkpoint_id = config.configurable?.checkpoint_id ?? latest.get(keyOf(config))
      return super.getTuple({ configurable: { ...placeOf(config), checkpoint_id } })
    }
  }
  return new Scratch(serde)
}

const scratches = mapPerConversation<object, Promise<Saver>>()

/** Where a replay's checkpoints go, in place of this checkpointer. */
export function scratchFor(saver: Saver): Promise<Saver> {
  const scratch = scratches().get(storageOf(saver)) ?? createScratch(saver)
  scratches().set(storageOf(saver), scratch)
  return scratch
}
