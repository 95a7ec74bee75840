// A small app. Each variable lists the orders on which it misbehaves in that way, or is "all".
import { execFileSync } from "node:child_process"
import { appendFileSync, writeSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { createTracer } from "@bitfab/core"
import { defineReplayRegistry } from "../src/index"

const client = createTracer()
const { env } = process

const on = (variable, order) =>
  env[variable] === "all" || env[variable]?.split(",").includes(String(order))

const lookup = client.withSpan("shop", { name: "lookup", mockOnReplay: true }, async (_query) => {
  if (env.LIVE_LOG) appendFileSync(env.LIVE_LOG, "lookup\n")
  return "shipped"
})

const refundCall = { id: "c1", type: "function", function: { name: "refund", arguments: "{}" } }
const askModel = client.withSpan("shop", { name: "chat", type: "llm" }, async (_request) => ({
  choices: [{ message: { role: "assistant", content: null, tool_calls: [refundCall] } }],
}))

function makeNoise() {
  console.log("noise from console.log")
  process.stdout.write("noise from process.stdout\n")
  writeSync(1, "noise from a logger\n")
  execFileSync("echo", ["noise from a child"], { stdio: "inherit" })
  setInterval(() => {}, 1000)
}

const answer = client.withSpan("shop", { name: "answer" }, async (order) => {
  if (env.DELAY_MS) await sleep(Number(env.DELAY_MS))
  if (on("NOISY", order)) makeNoise()
  if (on("EXITS", order)) process.exit(0)
  if (on("HANGS", order)) await new Promise(() => {})
  if (on("LINGERS", order)) await sleep(600_000)
  if (on("THROWS", order)) throw new Error(env.TEXT ?? "The warehouse is closed")
  if (on("GUESSES", order)) return `Order ${order} has shipped`
  if (on("ASKS_FOR_REFUND", order)) await askModel({ messages: [{ role: "user", content: "Hi" }] })
  const status = await lookup(on("MISSES", order) ? { order, requestId: "r-1" } : { order })
  if (on("HUGE", order)) return "x".repeat(1_000_000)
  return on("WRONG", order)
    ? (env.TEXT ?? `Order ${order} is lost`)
    : `Order ${order} has ${status}`
})

const graders = {
  "Says it shipped": ({ output }) => ({ pass: /shipped/.test(output), reason: output }),
}

export default defineReplayRegistry({
  shop: {
    client,
    fn: answer,
    options: {
      graders: env.UNGRADED ? undefined : graders,
      // From source, each process takes a second to start.
      concurrency: { primitive: env.ISOLATED ? "process" : "async" },
      ...JSON.parse(env.OPTIONS ?? "{}"),
    },
    optionsFactory: ({ params }) =>
      Object.keys(params).length > 0 ? { notes: JSON.stringify(params) } : {},
  },
  other: { client, fn: () => {}, traceFunctionKey: "other" },
})
