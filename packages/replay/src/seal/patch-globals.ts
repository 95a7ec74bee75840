import { guardNetwork } from "../network/index"
import { Patches } from "../network/patches"
import { patchDate } from "./patch-date"
import { currentSurroundings } from "./surroundings"
import { watchRandom } from "./watch-random"

let installed: Patches | undefined
let holders = 0

function watchUuids(patches: Patches): void {
  const note = (_: unknown, __: unknown[], proceed: () => unknown): string => {
    const uuid = proceed() as string
    currentSurroundings()?.noteUuid?.(uuid)
    return uuid
  }
  patches.wrap(Object.getPrototypeOf(crypto), "randomUUID", note)
  const modules = globalThis.process?.getBuiltinModule?.("node:module")
  if (!modules) return
  // An app that imported the function by name sees a change only after this call.
  patches.onRestore(modules.syncBuiltinESMExports)
  patches.wrap(process.getBuiltinModule("node:crypto"), "randomUUID", note)
  modules.syncBuiltinESMExports()
}

function watchTimers(patches: Patches): void {
  const hook = globalThis.process?.getBuiltinModule?.("node:async_hooks").createHook({
    init(_id, type, _trigger, timer) {
      if (type === "Timeout") currentSurroundings()?.noteTimer?.(timer)
    },
  })
  hook?.enable()
  patches.onRestore(() => hook?.disable())
}

/**
 * Lets each run's surroundings decide about the date, UUIDs and the network, until the returned
 * function is called. After the last such release, nothing stays patched.
 */
export function patchGlobals(guardsNetwork: boolean): () => void {
  if (holders++ === 0) {
    installed = new Patches()
    patchDate(installed)
    watchUuids(installed)
    watchRandom(installed)
    watchTimers(installed)
  }
  const canGuard = guardsNetwork && globalThis.process?.getBuiltinModule !== undefined
  const releaseNetwork = canGuard && guardNetwork(() => currentSurroundings()?.network)
  return () => {
    if (releaseNetwork) releaseNetwork()
    if (--holders === 0) installed?.restore()
  }
}
