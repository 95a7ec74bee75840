import { textAt } from "../integration/fields"
import { type HostedWork, hostedWorkOf } from "../integration/hosted-tools"
import { mapPerConversation } from "../integration/starting-state"

/** For each replay, the hosted tools of the threads and containers that it made, by id. */
const ownState = mapPerConversation<string | undefined, HostedWork["tools"]>()

/** Tracks what one replayed request asks of its provider, apart from state that the replay made. */
export function trackHostedWork(body: unknown): {
  work: HostedWork
  /** Takes a reply, or one event of its stream. */
  noteReply(reply: unknown, isLive: boolean): void
} {
  const own = ownState()
  const work = hostedWorkOf(body)
  const threadTools = work.conversation && own.get(work.conversation)
  if (threadTools) {
    work.tools = [...new Set([...work.tools, ...threadTools])]
    work.conversation = undefined
  }
  if (own.has(work.container)) work.container = undefined
  return {
    work,
    noteReply(reply, isLive) {
      const id = textAt(reply, "id") ?? textAt(reply, "message", "id")
      // Continuing from a recorded reply forks the original's thread, which does it no harm.
      if (id && !work.conversation) own.set(id, work.tools)
      for (const path of [[], ["message"], ["delta"]]) {
        const container = textAt(reply, ...path, "container", "id")
        if (container && isLive) own.set(container, [])
      }
    },
  }
}
