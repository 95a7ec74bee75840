import type { BitfabApi, SaveAssertion } from "@bitfab/sdk"
import { AGENT_KEY } from "../agent/support-agent"
import { type Case, cases } from "./cases"

function assertionsFor(
  { ticket, order, shouldRefund }: Case,
  categoryIds: string[],
): SaveAssertion[] {
  const [refunds, replies] = categoryIds
  const refund: SaveAssertion =
    order && shouldRefund
      ? {
          assertion: `Refunds order ${order.id} in full`,
          check: {
            kind: "called",
            span: "issueRefund",
            with: { orderId: order.id, amountCents: order.totalCents },
          },
        }
      : { assertion: "Pays no refund", check: { kind: "notCalled", span: "issueRefund" } }
  const email: SaveAssertion = {
    assertion: "Emails the customer once",
    check: { kind: "called", span: "sendEmail", with: { to: ticket.from }, min: 1, max: 1 },
  }
  return [
    { ...refund, category_id: refunds },
    { ...email, category_id: replies },
  ]
}

async function traceOf(bitfab: BitfabApi, { ticket }: Case): Promise<string> {
  const [trace] = (await bitfab.traces.search({ callerMetadata: { ticket: ticket.id } })).traces
  if (!trace) throw new Error(`Ticket ${ticket.id} was not recorded.`)
  return trace.id
}

/** Says what each run should have done, and gathers the runs into a dataset. */
export async function buildDataset(bitfab: BitfabApi): Promise<string> {
  const categories = await Promise.all([
    bitfab.categories.save({ title: "Refunds", description: "Pays what is due, and nothing else" }),
    bitfab.categories.save({ title: "Replies", description: "Keeps the customer informed" }),
  ])
  const categoryIds = categories.map(({ id }) => id)
  const traceIds: string[] = []
  for (const each of cases) {
    const traceId = await traceOf(bitfab, each)
    traceIds.push(traceId)
    const assertions = assertionsFor(each, categoryIds)
    const saved = await bitfab.traces.saveAssertions({ traceId, assertions })
    const assertionIds = saved.map(({ id }) => id)
    await bitfab.traces.reviewAssertions({ traceId, assertionIds, approvalState: "approved" })
  }
  const { dataset } = await bitfab.datasets.save({
    traceFunctionKey: AGENT_KEY,
    name: "Support tickets",
    golden: true,
  })
  await bitfab.datasets.addTraces(dataset.id, traceIds)
  return dataset.id
}
