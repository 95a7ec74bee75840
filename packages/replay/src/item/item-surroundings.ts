import type { RecordedSpan } from "@bitfab/api"
import type { ItemMocks } from "../mocking/item-mocks"
import { ItemClock } from "../seal/item-clock"
import { networkRules } from "../seal/network-rules"
import type { Surroundings } from "../seal/surroundings"
import type { AttemptContext } from "./attempt"
import { toBranch } from "./current-branch"
import type { ItemJob } from "./item-runner"

/** The clock, network and database that one item's code meets. Its clock starts now. */
export function itemSurroundings(
  { client, options }: AttemptContext,
  { item, branch }: ItemJob,
  mocks: ItemMocks,
  root: RecordedSpan,
): Surroundings {
  const { log, matcher } = mocks
  const network = networkRules(client, options, log, branch?.lease.databaseUrl)
  // Nothing tells what went out through an open network.
  if (!network) log.wentOut()
  if (options.clock !== "live" && root.startedAtUs !== null) {
    mocks.clock = new ItemClock(root.startedAtUs / 1000)
    // A replayed turn may have taken longer than the customer did to answer it.
    mocks.clock.advanceTo(mocks.earlier?.clock?.nowMs ?? 0)
  }
  matcher.fresh.noteValue(root.input, "in")
  return {
    replayBranch: branch && toBranch(branch.lease, item),
    network,
    dateMs(shownMs) {
      const dateMs = mocks.clock?.read(shownMs) ?? shownMs
      matcher.fresh.noteReading(dateMs)
      return dateMs
    },
    noteUuid: (uuid) => matcher.fresh.noteUuid(uuid),
    noteChance() {
      log.usedRandom = true
    },
    get hasStopped() {
      return mocks.hasStopped
    },
  }
}
