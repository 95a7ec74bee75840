import { API_PREFIX } from "@bitfab/api"
import { id } from "@bitfab/api/contract"
import { z } from "zod"
import type { App } from "../../base/http/handlers"
import { validate } from "../../base/http/validate"
import { everything, selectDataset } from "./selection"
import { writeExport } from "./write-export"

const query = z.strictObject({
  datasetId: id.optional(),
  conversations: z.stringbool().default(false),
})

function toBytes(parts: AsyncGenerator<string>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const { done, value } = await parts.next()
      if (done) controller.close()
      else controller.enqueue(Buffer.from(value))
    },
  })
}

/** Outside the contract, whose answers are single JSON objects. */
export function mountExport(app: App): void {
  app.get(`${API_PREFIX}/export`, async (context) => {
    const { caller } = context.var
    const { datasetId, conversations } = validate(query, context.req.query())
    const selection = datasetId ? await selectDataset(caller, datasetId, conversations) : everything
    return context.body(toBytes(writeExport(caller, selection)), 200, {
      "content-type": "application/jsonl",
    })
  })
}
