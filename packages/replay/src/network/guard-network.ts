import { keepScheduledStacks } from "./call-site"
import { guardDatabaseClients } from "./guard-database-clients"
import { guardDatagrams } from "./guard-datagrams"
import { guardHttp2 } from "./guard-http2"
import { guardNodeHttp } from "./guard-node-http"
import { guardProcesses } from "./guard-processes"
import { guardUndici } from "./guard-undici"
import { forgetConnections } from "./opening-connections"
import { Patches } from "./patches"
import { SocketGuard } from "./socket-guard"
import type { CurrentRules, NetworkRules } from "./types"

const holders = new Set<{ current: CurrentRules }>()
let installed: Patches | undefined

function currentRules(): NetworkRules | undefined {
  for (const { current } of holders) {
    const rules = current()
    if (rules) return rules
  }
  return undefined
}

function install(): Patches {
  const patches = new Patches()
  const sockets = new SocketGuard(patches, currentRules)
  for (const guard of [guardNodeHttp, guardUndici, guardHttp2, guardProcesses]) {
    guard(patches, currentRules, sockets)
  }
  guardDatagrams(patches, currentRules)
  guardDatabaseClients(patches, currentRules)
  keepScheduledStacks(patches, () => currentRules() !== undefined)
  patches.onRestore(forgetConnections)
  return patches
}

/**
 * Holds this thread's requests, sockets and child processes to the rules that `current` gives, until
 * the returned function is called. After the last such release, nothing stays patched. `current` is
 * called often, also from an async hook, so it must be quick and must start nothing.
 */
export function guardNetwork(current: CurrentRules): () => void {
  const holder = { current }
  installed ??= install()
  holders.add(holder)
  return () => {
    holders.delete(holder)
    if (holders.size > 0) return
    installed?.restore()
    installed = undefined
  }
}
