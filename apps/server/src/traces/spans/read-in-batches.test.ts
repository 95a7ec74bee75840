import { buildTrace, sendRecords } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { readInBatches } from "./read-in-batches"
import { spansOf } from "./span-queries"

const { server, account } = await serveFreshAccounts()

test("what earlier batches loaded is let go, and what they share is not loaded again", async () => {
  const image = (step) => `${step}`.padEnd(500_000, "A")
  const children = Array.from({ length: 24 }, (_, step) => ({
    name: "look",
    input: [image("kept"), image(step)],
  }))
  const { traceId, records } = buildTrace({ children })
  for (const record of records) await sendRecords(account, [record])
  const scope = { ...server.services, organizationId: account.organizationId }
  const stored = await spansOf(scope, traceId)
    .select(["traceId", "rawId"])
    .where("name", "=", "look")
    .execute()
  // Each is said to fill a batch, which keeps the trace small.
  const heads = stored.map((head) => ({ ...head, payloadChars: 8_000_000 }))
  const images = []
  for await (const { groups, payloadOf } of readInBatches(scope, heads, (head) => [head])) {
    images.push(Math.round(payloadOf(groups[0]).shared.pieces.loadedChars / 500_000))
  }
  expect(images).toHaveLength(24)
  expect(images.slice(0, 3)).toEqual([2, 3, 4])
  // Twice the first batch and the spare room come to 20 images, of the 25 that there are.
  expect(Math.max(...images)).toBe(20)
})
