import { ingestTraces } from "@bitfab/test-support"

/** A run of a small agent: a model call that asks for a tool, and that tool. */
export function agentRun(question, overrides = {}) {
  const toolCall = { id: "c1", function: { name: "lookUpOrder", arguments: '{"orderId":7}' } }
  const modelCall = {
    name: "chat",
    type: "llm",
    input: [{ model: "gpt-4o", messages: [{ role: "user", content: question }] }],
    output: {
      choices: [{ message: { role: "assistant", content: null, tool_calls: [toolCall] } }],
    },
    usage: { model: "gpt-4o", inputTokens: 1200, cachedInputTokens: 1024, outputTokens: 30 },
    durationMs: 800,
  }
  const tool = { name: "lookUpOrder", input: [{ orderId: 7 }], output: { state: "sent" } }
  const children = [modelCall, tool]
  return { name: question, input: [question], output: "It was sent.", children, ...overrides }
}

export async function saveAssertions({ api }, traceId, assertions) {
  const input = { traceId, assertions, guidedRewrite: false }
  return (await api.http.request("POST /traces/:traceId/assertions", input)).assertions
}

export async function approveAssertions(account, traceId, assertions) {
  const saved = await saveAssertions(account, traceId, assertions)
  const assertionIds = saved.map(({ id }) => id)
  await account.api.traces.reviewAssertions({ traceId, assertionIds, approvalState: "approved" })
  return saved
}

export const saysSent = { assertion: "It says sent", check: { kind: "output", contains: "sent" } }

export async function recordOriginals(account, sketches) {
  const originals = await ingestTraces(account, sketches)
  for (const { traceId } of originals) await approveAssertions(account, traceId, [saysSent])
  return originals
}

/** Starts an experiment. `arrive` stores the replay of one original, as an SDK would. */
export async function startExperiment(account, originals, options = {}) {
  const { experimentId } = await account.api.http.request("POST /replay/start", {
    traceFunctionKey: "agent",
    traceIds: originals.map(({ traceId }) => traceId),
    judgeAssertions: true,
    ...options,
  })
  const clean = { error: null, errorKind: null, durationMs: 900, fidelity: null }
  return {
    experimentId,
    async arrive(original, sketch, outcome = {}, attempt = 0) {
      const originalTraceId = original.traceId
      const replay = { experimentId, originalTraceId, attempt, outcome: { ...clean, ...outcome } }
      return (await ingestTraces(account, [{ ...sketch, replay }]))[0]
    },
    complete: () => account.api.http.request("POST /replay/complete", { experimentId }),
  }
}

/** A whole experiment. `replayOf` gets an original's position and the attempt. Returns its id. */
export async function runExperiment(
  account,
  originals,
  replayOf,
  { attempts = 1, ...options } = {},
) {
  const experiment = await startExperiment(account, originals, { attempts, ...options })
  for (const [at, original] of originals.entries()) {
    for (let attempt = 0; attempt < attempts; attempt++) {
      const { errorKind = "trace", ...sketch } = replayOf(at, attempt)
      const outcome = sketch.error ? { error: sketch.error, errorKind } : {}
      await experiment.arrive(original, sketch, outcome, attempt)
    }
  }
  await experiment.complete()
  return experiment.experimentId
}

/** Puts a record behind every page, with `text` wherever users' text can go. Returns the paths. */
export async function fillEveryPage(account, text) {
  const call = (route, input) => account.api.http.request(route, input)
  const content = [
    { type: "text", text },
    { type: "image_url", image_url: { url: text } },
  ]
  const children = [
    { name: text, type: "llm", input: [{ messages: [{ role: "user", content }] }], output: text },
    { name: "tool", input: [{ [text]: text }], error: text, mocked: true },
  ]
  const run = { name: text, input: [text], output: text, metadata: { [text]: text }, children }
  await ingestTraces(account, [{ key: text, children }])
  const [original] = await ingestTraces(account, [{ ...run, sessionId: text }])
  const { traceId } = original
  const { category } = await call("POST /categories", { title: "Tone", description: text })
  const justification = [{ spanId: original.rootSpanId, text }]
  const claim = { assertion: text, humanNote: text, category_id: category.id, justification }
  await approveAssertions(account, traceId, [{ ...claim, check: { kind: "output", equals: text } }])
  await saveAssertions(account, traceId, [claim])

  const owned = { traceFunctionKey: "agent", name: "Refunds" }
  const { dataset } = await call("POST /datasets", { ...owned, description: text, golden: true })
  await call("POST /datasets/:datasetId/traces", { datasetId: dataset.id, traceIds: [traceId] })
  const { grader } = await call("POST /graders", { ...owned, evaluationFocus: text })
  const check = { kind: "called", span: text, when: { kind: "output", contains: text } }
  const live = { datasetId: dataset.id }
  const { grader: rule } = await call("POST /graders", { ...owned, name: "A rule", check, live })
  const { scenario } = await call("POST /scenarios", { traceId })

  const codeChangeFiles = [{ path: text, before: `${text}\n`, after: `${text} changed\n` }]
  const start = { notes: text, codeChangeFiles, git: { branch: text } }
  let experiment = null
  for (const output of [text, `${text} changed`]) {
    experiment = await startExperiment(account, [original], start)
    await experiment.arrive(original, { ...run, output })
    await experiment.complete()
  }
  const experimentPath = `/experiments/${experiment.experimentId}`
  return [
    "/traces",
    `/traces?${new URLSearchParams({ q: text.split(" ")[1] })}`,
    `/conversation?${new URLSearchParams({ session: text })}`,
    `/traces/${traceId}?span=${original.spanIds[text]}`,
    `/traces/${traceId}?span=${original.spanIds.tool}`,
    `/traces/${traceId}?tab=assertions`,
    `/traces/${traceId}?tab=details`,
    "/overview",
    "/experiments",
    "/experiments/groups/ungrouped",
    experimentPath,
    `${experimentPath}/traces/${traceId}?span=${original.spanIds.tool}`,
    "/review",
    "/scenarios",
    `/scenarios/${scenario.id}`,
    "/datasets",
    `/datasets/${dataset.id}`,
    `/datasets/${dataset.id}?tab=coverage`,
    "/graders",
    `/graders/${grader.id}`,
    `/graders/${rule.id}`,
    `/traces?failedGraderId=${rule.id}`,
    "/categories",
  ]
}
