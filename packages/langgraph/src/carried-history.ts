// A tool that hands off puts the conversation so far in its Command. A replay has a conversation of
// its own, with other ids, so the recorded messages are swapped for the live ones.
import { fieldAt, listAt, textAt } from "@bitfab/core/integration"
import { isCommand } from "./revive"

/** The messages of the state in which a tool is called. */
export function stateMessagesOf(config: unknown): unknown[] {
  const taskInput = fieldAt(config, "configurable", "__pregel_scratchpad", "currentTaskInput")
  return listAt(fieldAt(config, "state") ?? taskInput, "messages")
}

/** The lists of messages in a Command's update, and in the states that it sends to other nodes. */
export function messageListsOf(command: unknown): unknown[][] {
  if (!isCommand(command)) return []
  const sent = [fieldAt(command, "goto")].flat().map((target) => fieldAt(target, "args"))
  return [fieldAt(command, "update"), ...sent].map((state) => listAt(state, "messages"))
}

function idOf(message: unknown): string | undefined {
  return textAt(message, "id") ?? textAt(message, "kwargs", "id")
}

/** Notes the ids of the state's messages beside a Command that carries any of them. */
export function withHistory(command: object, state: unknown[]): object {
  const ids = new Set(state.map(idOf))
  ids.delete(undefined)
  const carries = messageListsOf(command).some((list) => list.some((sent) => ids.has(idOf(sent))))
  return carries ? { ...command, stateMessageIds: [...ids] } : command
}

/** Changes a recorded Command in place. Part of a history is taken to be counted from its end. */
export function withLiveHistory(recorded: unknown, live: unknown[]): unknown {
  const ids = listAt(recorded, "stateMessageIds")
  if (live.length === 0) return recorded
  const fromEnd = new Map(ids.map((id, index) => [id, index - ids.length]))
  for (const list of messageListsOf(recorded)) {
    const isWhole = list.filter((message) => fromEnd.has(idOf(message))).length === ids.length
    const swapped = list.flatMap((message) => {
      const offset = fromEnd.get(idOf(message))
      if (offset === undefined) return [message]
      if (isWhole) return offset === -1 ? live : []
      return live.at(offset) ?? []
    })
    list.splice(0, list.length, ...swapped)
  }
  return recorded
}
