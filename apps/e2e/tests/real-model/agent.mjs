// A support agent on a real model. It samples a decision, acts on it, and streams a reply.

import { appendFileSync } from "node:fs"
import { Bitfab, defineReplayRegistry } from "@bitfab/sdk"
import OpenAI from "openai"

const STYLE = "Write one friendly sentence to the customer."

export const bitfab = new Bitfab()
const { completions } = new OpenAI({ baseURL: process.env.MODEL_URL, apiKey: "dummy" }).chat
const create = bitfab.wrapOpenAI(completions.create.bind(completions))

const ask = (content, options) =>
  create({ model: "smollm2", temperature: 1.5, messages: [{ role: "user", content }], ...options })

const logTicket = bitfab.withSpan("support", { name: "logTicket", mockOnReplay: "write" }, (text) =>
  appendFileSync("tickets.log", `${text}\n`),
)

async function decide(ticket) {
  const schema = { enum: ["refund", "replace"] }
  const response_format = { type: "json_schema", json_schema: { name: "action", schema } }
  const reply = await ask(`${ticket} Do we refund or replace it?`, { response_format })
  return JSON.parse(reply.choices[0].message.content)
}

export const answer = bitfab.withSpan("support", async function answer(ticket) {
  await logTicket(ticket)
  const action = await decide(ticket)
  const stream = await ask(`${ticket} We will ${action} it. ${STYLE}`, {
    max_tokens: 16,
    // llama.cpp's own option. Replies of full length never repeat by chance.
    ignore_eos: true,
    stream: true,
    stream_options: { include_usage: true },
  })
  const chunks = []
  for await (const { choices } of stream) chunks.push(choices[0]?.delta.content ?? "")
  return { action, chunks: chunks.filter(Boolean) }
})

export default defineReplayRegistry({ support: { client: bitfab, fn: answer } })
