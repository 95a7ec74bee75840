import { colleagueOf, ingestTrace } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { approve, approved, saveOne, settledVerdicts } from "../../../test/scoring"

const { account } = await serveFreshAccounts()

/** An assertion that a check has passed. */
async function checked() {
  const { traceId } = await ingestTrace(account, { children: [{ name: "refund" }] })
  const check = { kind: "called" as const, span: "refund" }
  const assertionId = await approved(account, traceId, { assertion: "Refunds", check })
  const read = async () => (await settledVerdicts(account, traceId)).assertions[0]
  const target = { traceId, assertionId }
  return { target, read, automatic: await read(), ann: await colleagueOf(account, "Ann") }
}

test("each verdict that is overruled stays, named, and undo restores them in turn", async () => {
  const { target, read, automatic, ann } = await checked()
  await ann.api.verdicts.saveHuman({ ...target, verdict: "fail", annotation: "Wrong order" })
  const hers = await read()
  await account.api.verdicts.saveHuman({ ...target, verdict: "pass", annotation: "Same order" })
  expect(automatic.evidence).toHaveLength(1)
  expect(await read()).toMatchObject({
    verdict: "pass",
    by: { fullName: "Owner" },
    overruled: [
      { verdict: "fail", annotation: "Wrong order", by: { fullName: "Ann" } },
      { verdict: "pass", source: "agent", evidence: automatic.evidence },
    ],
  })

  await expect(ann.api.verdicts.undoHuman(target)).rejects.toThrow("someone else's")
  await account.api.verdicts.undoHuman(target)
  expect(await read()).toEqual(hers)
  await ann.api.verdicts.undoHuman(target)
  expect(await read()).toEqual(automatic)
  await expect(ann.api.verdicts.undoHuman(target)).rejects.toThrow("nothing to undo")
})

test("a verdict from an older screen is refused after a colleague's verdict, or a rewording", async () => {
  const { target, read, automatic, ann } = await checked()
  const mine = { ...target, verdict: "pass" as const, annotation: "Fine" }
  const give = () => account.api.verdicts.saveHuman({ ...mine, expectedVersion: automatic.version })
  await ann.api.verdicts.saveHuman({ ...target, verdict: "fail", annotation: "Wrong order" })
  await expect(give()).rejects.toThrow("Ann has given it a fail")

  await saveOne(ann, target.traceId, { id: target.assertionId, assertion: "Refunds $9,000" })
  const refusal = { status: 409, message: expect.stringContaining('"Refunds $9,000"') }
  await expect(give()).rejects.toMatchObject(refusal)
  await approve(ann, target.traceId, target.assertionId)
  await expect(give()).rejects.toMatchObject(refusal)
  await account.api.verdicts.saveHuman({ ...mine, expectedVersion: (await read()).version })
})
