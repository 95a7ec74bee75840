import type { ActionChange, Fidelity, FidelityCounts } from "@bitfab/api/contract"
import { groupBy } from "../../base/lib/group-by"
import { distinct } from "../../base/lib/id-lists"

function actionChanges({ newActions = [], unused }: Fidelity): ActionChange[] {
  const added = groupBy(newActions, (call) => call.name)
  const dropped = groupBy(
    unused.filter((call) => call.isAction),
    (call) => call.name,
  )
  return distinct([...added.keys(), ...dropped.keys()]).map((name) => ({
    name,
    added: added.get(name)?.length ?? 0,
    dropped: dropped.get(name)?.length ?? 0,
  }))
}

/** What lists show of a fidelity, without the inputs of its calls. */
export function countsOf(fidelity: Fidelity): FidelityCounts {
  const { level, mocked, live, misses, unused, masked, unrecorded, repeatedModelCalls } = fidelity
  const [firstMiss = null] = misses.map(({ input: _input, ...miss }) => miss)
  return {
    level,
    mocked,
    live,
    misses: misses.length,
    unused: unused.length,
    masked: masked.length,
    firstMiss,
    actions: actionChanges(fidelity),
    unrecorded: unrecorded?.length,
    repeatedModelCalls,
    usedRandom: fidelity.usedRandom,
  }
}
