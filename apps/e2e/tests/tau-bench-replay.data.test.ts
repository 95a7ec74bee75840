// Runs of a gpt-4o airline agent from Sierra's tau-bench (sierra-research/tau-bench, MIT).
import { readFileSync } from "node:fs"
import { isDeepStrictEqual } from "node:util"
import { createTracer, getCurrentSpan, type Tracer } from "@bitfab/core"
import { replay } from "@bitfab/replay"
import {
  type Endpoint,
  startEndpoint,
  startTestServer,
  type TestServer,
  testDataPath,
} from "@bitfab/test-support"
import OpenAI from "openai"
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest"

const KEY = "airline-agent"
const TRIALS = 4
const runs = JSON.parse(readFileSync(testDataPath("tau-bench-airline", "runs.json"), "utf8"))

let server: TestServer
let model: Endpoint
let tracer: Tracer
let openai: OpenAI
/** The name of each tool whose body has run since the test began. */
let bodiesRun: string[] = []
let traceIds: string[]

const STAND_IN = "Done."

function effectOf(name) {
  if (name === "think" || name === "calculate") return "pure"
  return /^(get|search|list)_/.test(name) ? "read" : "write"
}

function withEffect(name) {
  const effect = effectOf(name)
  return effect === "write" ? { effect, onMiss: () => STAND_IN } : effect
}

/** A run's tool calls. Their ids repeat, so each is paired with the message that follows it. */
function toolCallsOf(run) {
  return run.traj.flatMap(({ tool_calls: [call] = [] }, position) => {
    if (!call) return []
    const { name, arguments: args } = call.function
    return { name, args: JSON.parse(args), result: run.traj[position + 1].content }
  })
}

async function askModel(runIndex, messages) {
  const completion = await openai.chat.completions.create({ model: `${runIndex}`, messages })
  return completion.choices[0].message
}

function scriptedReply(runIndex, messages) {
  return runs[runIndex].traj[messages.length]
}

/** Plays one run's customer and tools against the model, and returns the whole conversation. */
async function agent(
  runIndex,
  { onAnswer = (_call) => {}, mark = (_name) => true, reply = askModel } = {},
) {
  const { traj } = runs[runIndex]
  const messages = traj.slice(0, 2)
  while (messages.length < traj.length) {
    const message = await reply(runIndex, messages)
    messages.push(message)
    const scripted = traj[messages.length]
    const [call] = message.tool_calls ?? []
    if (!call) {
      messages.push(scripted)
      continue
    }
    const { name } = call.function
    const args = JSON.parse(call.function.arguments)
    let ran = false
    const tool = tracer.withSpan(
      KEY,
      { name, type: "function", mockOnReplay: mark(name) },
      async (_args) => {
        ran = true
        bodiesRun.push(name)
        return scripted.content
      },
    )
    // Like most agents, it shows the model a tool's failure and carries on.
    const answer = await tool(args).then(
      (result) => ({ result }),
      () => ({ missed: true }),
    )
    onAnswer({ name, args, ...answer, ...(ran && { ran }) })
    messages.push({ role: "tool", tool_call_id: call.id, name, content: answer.result ?? "Error" })
  }
  return messages.slice(1)
}

async function recordEveryRun(mark?) {
  const recorded: string[] = []
  const traced = tracer.withSpan(KEY, (runIndex) => {
    recorded.push(getCurrentSpan().traceId)
    return agent(runIndex, { mark })
  })
  for (const runIndex of runs.keys()) await traced(runIndex)
  expect(await tracer.flush()).toBe(true)
  expect(bodiesRun.splice(0)).toHaveLength(577)
  return recorded
}

function otherTrial(runIndex, attempt) {
  const { task_id, trial } = runs[runIndex]
  const wanted = (trial + attempt + 1) % TRIALS
  return runs.findIndex((run) => run.task_id === task_id && run.trial === wanted)
}

/** Replays each trace as every other trial of its task. An item's result lists its tools' answers. */
async function replayOtherTrials(traceIds, agentOptions) {
  const answersOf = async (runIndex) => {
    const answers = []
    await agent(runIndex, { ...agentOptions, onAnswer: (answer) => answers.push(answer) })
    return answers
  }
  const { items } = await replay(tracer, KEY, answersOf, {
    traceIds,
    attempts: TRIALS - 1,
    adaptInputs: ([runIndex], { attempt }) => [otherTrial(runIndex, attempt)],
    codeChangeFiles: null,
  })
  return items
}

beforeAll(async () => {
  server = await startTestServer()
  model = await startEndpoint(({ model: runIndex, messages }) => ({
    choices: [{ index: 0, finish_reason: "stop", message: scriptedReply(runIndex, messages) }],
  }))
  openai = new OpenAI({ apiKey: "dummy", baseURL: `${model.url}/v1`, maxRetries: 0 })
  tracer = createTracer(server.config)
  traceIds = await recordEveryRun()
  expect(model.requestCount()).toBe(1163)
})

beforeEach(() => {
  bodiesRun = []
})

afterAll(() => Promise.all([server.close(), model.close()]))

it("replays 100 runs to equal outputs, with no tool body run", async () => {
  const { items } = await replay(tracer, KEY, agent, { traceIds, codeChangeFiles: null })
  expect(items.map((item) => item.error)).toEqual(Array(100).fill(null))
  expect(items.map((item) => item.result)).toEqual(items.map((item) => item.originalOutput))
  expect(items.map((item) => item.result)).toEqual(runs.map(({ traj }) => traj.slice(1)))
  expect(items.reduce((sum, { fidelity }) => sum + fidelity.mocked, 0)).toBe(577)
  expect(items.flatMap(({ fidelity }) => fidelity.unused)).toEqual([])
  expect(bodiesRun).toEqual([])
})

it("never gives one trial a result that another recorded for other arguments", async () => {
  // After a miss an item may ask no model, so only a script can go on to make every call.
  const items = await replayOtherTrials(traceIds, { reply: scriptedReply })

  for (const { originalTraceId, result: answers, fidelity, errorKind } of items) {
    const unclaimed = toolCallsOf(runs[traceIds.indexOf(originalTraceId)])
    for (const answer of answers) {
      const { name, args } = answer
      const position = unclaimed.findIndex(
        (one) => one.name === name && isDeepStrictEqual(one.args, args),
      )
      const [expected] =
        position === -1 ? [{ name, args, missed: true }] : unclaimed.splice(position, 1)
      expect(answer).toEqual(expected)
    }
    const missed = answers.filter((answer) => answer.missed)
    expect(fidelity.misses.map(({ name }) => name)).toEqual(missed.map(({ name }) => name))
    // An item that stopped at a miss has not dropped a tool that it never came to.
    const isDropped = (tool) => missed.length === 0 || answers.some(({ name }) => name === tool)
    expect(fidelity.unused).toEqual(
      unclaimed.map(({ name, args }) => ({
        name,
        input: [args],
        isAction: isDropped(name) || undefined,
      })),
    )
    expect(errorKind).toBe(missed.length > 0 ? "miss" : null)
  }
  const answers = items.flatMap((item) => item.result)
  expect({
    items: items.length,
    failedItems: items.filter((item) => item.error).length,
    calls: answers.length,
    misses: answers.filter((answer) => answer.missed).length,
  }).toEqual({ items: 300, failedItems: 241, calls: 1731, misses: 769 })
  expect(bodiesRun).toEqual([])
})

it("finishes every such replay once each tool has an effect, and runs no write", async () => {
  const declared = await recordEveryRun(withEffect)
  const items = await replayOtherTrials(declared, { mark: withEffect })
  expect(items.map((item) => item.error)).toEqual(Array(300).fill(null))
  expect(items.flatMap((item) => item.result)).toHaveLength(1731)
  expect(bodiesRun.filter((name) => effectOf(name) === "write")).toEqual([])

  for (const { originalTraceId, result: answers, fidelity } of items) {
    const recorded = toolCallsOf(runs[declared.indexOf(originalTraceId)])
    const standIns = answers.filter(({ result }) => result === STAND_IN)
    for (const answer of answers.filter((one) => !one.ran && !standIns.includes(one))) {
      const position = recorded.findIndex((one) => isDeepStrictEqual(one, answer))
      expect(recorded[position]).toEqual(answer)
      if (effectOf(answer.name) === "write") recorded.splice(position, 1)
    }
    // A write gets a stand-in only when no equal recording is left.
    for (const { name, args } of standIns) {
      expect(recorded).not.toContainEqual(expect.objectContaining({ name, args }))
    }
    expect(fidelity.newActions.map(({ name }) => name)).toEqual(standIns.map(({ name }) => name))
    expect(fidelity.level).toBe(standIns.length > 0 ? "assumed" : "live")
  }
  expect(items.filter(({ fidelity }) => fidelity.level === "assumed")).toHaveLength(179)
})
