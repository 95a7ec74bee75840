import type {
  HumanVerdictOutcome,
  HumanVerdictUpdate,
  UndoHumanVerdictParams,
} from "@bitfab/api/contract"
import { now, toJson } from "../../base/db/columns"
import type { AssertionRow, VerdictRow } from "../../base/db/tables/assertions"
import type { Ruling } from "../../base/db/tables/rulings"
import { distinct } from "../../base/lib/id-lists"
import { type Caller, inTransaction, type Scope } from "../../base/scope"
import { assertionsById } from "../assertions/queries"
import { putVerdicts, removeVerdicts, storedVerdicts } from "./queries"
import { readVerdicts } from "./read-verdicts"
import { resolveAssertions } from "./resolve-assertions"
import { verdictKey } from "./rules"
import { rulingsOf, verdictHasChanged, withoutOwnRuling, withRuling } from "./rulings"

type Address = Pick<VerdictRow, "traceId" | "assertionId" | "revision">
type HumanVerdict = Omit<VerdictRow, "organizationId">

function addressOf(traceId: string, assertion: AssertionRow | undefined): Address {
  // A person's verdict always names its assertion.
  const { id: assertionId, revision } = assertion as AssertionRow
  return { traceId, assertionId, revision }
}

function toRow(address: Address, rulings: Ruling[]): HumanVerdict {
  const { verdict, annotation, evidence, confidence, at } = rulings[0] as Ruling
  return {
    ...address,
    source: "human",
    writtenBy: "caller",
    outcome: verdict,
    skipReason: null,
    judgeModel: null,
    annotation,
    evidence: toJson(evidence),
    confidence,
    rulings: toJson(rulings),
    updatedAt: at,
  }
}

/** Compares with what a read gives now. Writers queue on the assertion's row, so that stays true. */
async function requireUnchanged(scope: Scope, writes: UndoHumanVerdictParams[]): Promise<void> {
  const assertions = await assertionsById(
    scope,
    writes.map((write) => write.assertionId),
  )
  const expecting = writes.filter((write) => write.expectedVersion !== undefined)
  if (expecting.length === 0) return
  const traces = await readVerdicts(scope, distinct(expecting.map((write) => write.traceId)))
  for (const { traceId, assertionId, expectedVersion } of expecting) {
    const trace = traces.find((each) => each.traceId === traceId)
    const assertion = assertions.get(assertionId)
    const present = trace?.assertions.find((each) => each.assertionId === assertionId)
    // An unknown id is refused as such, later.
    if (!trace || !assertion || present?.version === expectedVersion) continue
    throw verdictHasChanged(present?.assertion ?? assertion.assertion, present)
  }
}

export function saveHumanVerdicts(
  caller: Caller,
  updates: HumanVerdictUpdate[],
): Promise<HumanVerdictOutcome[]> {
  return inTransaction(caller, async (scope) => {
    await requireUnchanged(scope, updates)
    const resolved = await resolveAssertions(scope, updates)
    const stored = await storedVerdicts(scope, "human", updates)
    const changed = new Map<string, HumanVerdict>()
    for (const { write, assertion } of resolved) {
      const address = addressOf(write.traceId, assertion)
      const key = verdictKey(address)
      const earlier = rulingsOf(changed.get(key) ?? stored.get(key))
      const {
        verdict,
        annotation,
        evidence = earlier[0]?.evidence ?? null,
        confidence = null,
      } = write
      const ruling = {
        verdict,
        annotation,
        evidence,
        confidence,
        memberId: scope.memberId,
        at: now(),
      }
      changed.set(key, toRow(address, withRuling(ruling, earlier)))
    }
    await putVerdicts(scope, [...changed.values()])
    return updates.map(({ traceId, assertionId, verdict }) => {
      return { traceId, assertionId, verdict, action: "set" }
    })
  })
}

export function undoHumanVerdict(caller: Caller, target: UndoHumanVerdictParams): Promise<void> {
  return inTransaction(caller, async (scope) => {
    await requireUnchanged(scope, [target])
    const [resolved] = await resolveAssertions(scope, [{ ...target, archive: true }])
    const address = addressOf(target.traceId, resolved?.assertion)
    const stored = (await storedVerdicts(scope, "human", [target])).get(verdictKey(address))
    const earlier = withoutOwnRuling(rulingsOf(stored), scope.memberId)
    if (earlier.length > 0) await putVerdicts(scope, [toRow(address, earlier)])
    else await removeVerdicts(scope, stored ? [stored] : [])
  })
}
