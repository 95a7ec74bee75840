import { randomUUID } from "node:crypto"
import { draftsAnswer, rewriteAnswer, startFakeJudge, startTestServer } from "@bitfab/test-support"
import { afterAll, afterEach, describe, expect, test } from "vitest"
import { cursorIn, idAfter, joinAs, TRANSPORTS } from "./connect"
import {
  approvedAssertion,
  bookingTrace,
  data,
  KEY,
  saveAssertion,
  saveDataset,
  saveGrader,
  startExperiment,
  trigger,
} from "./fixtures"

const judge = await startFakeJudge()
const server = await startTestServer({ env: judge.env })
afterAll(() => Promise.all([server.close(), judge.close()]))
afterEach(() => {
  judge.reply = () => undefined
})
const traceFunctionKey = KEY

describe.each(TRANSPORTS)("on %s", async (kind) => {
  const { account, agent, call, client, answered } = await joinAs(kind, server)

  test("traces are found and read, down to one field", async () => {
    const usage = { model: "gpt-4o", inputTokens: 1000, outputTokens: 100 }
    const children = [
      { name: "plan", type: "llm", output: "Look it up", usage },
      { name: "lookUp", input: ["B-7"], error: "No such booking" },
    ]
    const { traceId, spanIds } = await bookingTrace(account, { key: "reader", children })
    expect(await call("list_trace_functions")).toContain("«reader» · 1 trace")
    expect(await call("search_traces", { traceFunctionKey: "reader" })).toMatch(
      /a span threw .* 1100 tokens \(1000 in, 100 out\) · \$0.0035 · «gpt-4o» · replayable/,
    )
    expect(await call("search_traces", { traceFunctionKey: "raeder" })).toContain("No function has")

    const missing = randomUUID()
    const read = await call("get_traces", { traceIds: [traceId, missing] })
    expect(read).toContain(`Not found: ${missing}`)
    expect(read).toMatch(/#2 «lookUp» .* threw .* in #0\n.*\n +errors: .*No such booking/)
    const shape = await call("get_traces", {
      traceIds: [traceId],
      spanFields: [],
      spanTypes: ["llm"],
    })
    expect(shape).toMatch(/#0 «plan» .* in the root$/)

    const field = { traceId, spanId: spanIds.plan, field: "output", offset: 5, maxChars: 2 }
    expect(await call("get_span_field", field)).toMatch(/5 to 7 of 10.*offset: 7\n.*\nit$/)
    expect(await call("get_span", { spanId: spanIds.plan })).toMatch(
      /function «reader»[^$]*Look it up$/,
    )
  })

  test("a function's overview is read, and a dataset's gaps are found and filled", async () => {
    const key = { traceFunctionKey: "covered" }
    const usage = { model: "house-model", inputTokens: 10, outputTokens: 1 }
    const children = [{ name: "plan", type: "llm", usage }, { name: "refund" }]
    const { traceId } = await bookingTrace(account, { key: "covered", children, error: "Lost" })
    expect(await call("get_function_overview", key)).toMatch(
      /^Total: .* · 1 run · 1 error · 0 scored · cost unknown for 1 run · p50/,
    )
    expect(await call("search_traces", { ...key, cost: "unknown" })).toContain(traceId)

    const datasetId = idAfter(await call("save_dataset", { ...key, name: "Gaps" }), "dataset ")
    expect(await call("get_dataset_coverage", { datasetId })).toContain(
      `missing · 1 trace · «refund» · threw · suggested ${traceId}`,
    )
    expect(await call("add_suggested_traces_to_dataset", { datasetId })).toContain(traceId)
    expect(await call("get_dataset_coverage", { datasetId })).toContain("represents 100%")
  })

  test("a trace that cannot be replayed says why", async () => {
    await bookingTrace(account, { key: "streams", input: ["<unserializable: Request>"] })
    const found = await call("search_traces", { traceFunctionKey: "streams" })
    expect(found).toMatch(/not replayable: «.*input/)
  })

  test("assertions are saved, reworded, listed, approved and archived", async () => {
    const { traceId } = await bookingTrace(account, { key: "assertions" })
    await account.api.http.request("POST /organizationMembers", { email: "reviewer@example.com" })
    expect(await call("list_organization_members")).toContain("reviewer@example.com")
    const changes = { changes: ["Named the day"], separateAssertions: ["Sends a receipt"] }
    judge.reply = ({ asks }) =>
      asks === "rewrite" ? { answer: rewriteAnswer("Moves B-7 to Monday", changes) } : undefined
    const entry = {
      assertion: "Moves it",
      humanNote: "Ask billing",
      assigneeEmail: "reviewer@example.com",
    }
    const saved = await call("save_trace_assertions", { traceId, assertions: [entry] })
    expect(saved).toContain("pending · «Moves B-7 to Monday»")
    expect(saved).toContain("rewritten from: «Moves it»")
    expect(saved).toContain("save separately: «Sends a receipt»")
    const id = idAfter(saved, "^")

    const read = (input = {}) => call("get_trace_assertions", { traceIds: [traceId], ...input })
    expect(await read()).toContain("0 approved assertions · not shown: 1 pending")
    expect(await read({ approvalStates: ["pending"] })).toContain(
      "humanNote (for people, never evidence): «Ask billing»",
    )
    const queue = {
      approvalStates: ["pending"],
      traceFunctionKey: "assertions",
      categoryId: "unfiled",
    }
    expect(await call("list_trace_assertions", queue)).toContain(`on trace ${traceId}`)

    await call("save_trace_assertions", {
      traceId,
      assertions: [{ id, approvalState: "approved" }],
    })
    expect(await read()).toMatch(/approved by .* «Moves B-7 to Monday» .* reviewer@example.com/)
    expect(await call("archive_trace_assertions", { traceId, assertionIds: [id] })).toContain(id)
    expect(await read()).not.toContain(id)
  })

  test("one assertion goes on many traces and is approved, in two calls", async () => {
    const traces = await Promise.all([1, 2, 3].map(() => bookingTrace(account)))
    const traceIds = traces.map(({ traceId }) => traceId)
    const shared = { assertion: "Does not throw", check: { kind: "noError" } }
    const added = await call("add_assertion_to_traces", { traceIds, ...shared })
    const assertionIds = added.match(/[\da-f-]{36}/g)
    const again = await call("add_assertion_to_traces", { traceIds, ...shared })
    expect(again).toContain("Added it to 0 traces")
    expect(again).toContain("Skipped 3 traces that already had it")
    const review = (approvalState, more) =>
      call("review_assertions", { assertionIds, approvalState, ...more })
    expect(await review("approved")).toBe("Now 3 approved.")

    const [version] = (await call("get_trace_assertions", { traceIds })).match(/(?<=version )\w+/)
    const expectedVersions = { [assertionIds[0]]: version }
    expect(await review("rejected", { expectedVersions })).toBe("Now 3 rejected.")
    const outdated = { assertionIds, approvalState: "undo", expectedVersions }
    expect(await agent.refusal("review_assertions", outdated)).toContain("has changed since")
    expect(await review("undo")).toBe("Now 3 approved.")
  })

  test("drafts are reused until regenerate is sent", async () => {
    const { traceId } = await bookingTrace(account)
    const first = await call("generate_trace_assertions", { traceId, guidance: "The day" })
    expect(first).toContain("pending · «The run answers the request»")
    judge.reply = (request) => ({ answer: draftsAnswer(request, ["Moves B-7"]) })
    expect(await call("generate_trace_assertions", { traceId })).toBe(first)
    expect(await call("generate_trace_assertions", { traceId, regenerate: true })).toContain(
      "«Moves B-7»",
    )
  })

  test("an abstention reads apart from a fail, and a person outranks the agent", async () => {
    const { traceId, rootSpanId } = await bookingTrace(account)
    const assertionId = await approvedAssertion(agent, traceId)
    const read = () => call("get_trace_verdicts", { traceIds: [traceId] })
    await expect.poll(read).toContain("1 passed")
    const target = { traceId, assertionId }
    expect(await call("generate_verdict_evidence", target)).toContain(`span ${rootSpanId}`)

    expect(await call("get_judge_agreement", {})).toContain("No verdict of the judge")
    await account.api.verdicts.saveHuman({ ...target, verdict: "fail", annotation: "Wrong day" })
    expect(await call("get_judge_agreement", {})).toBe(
      "«judge-small» agreed on 0 of 1 (0%) · passed 1 that people failed · failed 0 that people passed",
    )
    await account.api.verdicts.undoHuman(target)

    await call("save_agent_verdicts", { verdicts: [{ ...target, verdict: "abstained" }] })
    expect(await read()).toContain("1 failed, 1 of them by abstention")
    const evidence = [{ spanId: rootSpanId, text: "Moved" }]
    const verdicts = [{ ...target, verdict: "pass", annotation: "Checked", evidence }]
    await call("save_human_verdicts", { verdicts })
    expect(await read()).toMatch(/: pass · validated by a person[^$]*by human[^$]*«Moved»/)
  })

  test("categories are saved, read, put on a trace and deleted", async () => {
    const id = idAfter(await call("save_category", { title: "Dates" }), "category ")
    await call("save_category", { id, title: "Dates", description: "Gets the day right" })
    expect(await call("get_category", { id })).toContain("«Gets the day right»")
    const { traceId } = await bookingTrace(account)
    const assertionId = await saveAssertion(agent, traceId)
    expect(await call("save_trace_categories", { traceId, categoryIds: [id] })).toContain("«Dates»")
    const placeholder = await call("get_scenario", { traceId })
    for (const part of ["«Dates»", "Not generated yet", "«Moved»", assertionId]) {
      expect(placeholder).toContain(part)
    }
    expect(await call("list_categories")).toContain(id)
    await call("delete_category", { id })
    expect(await call("list_categories")).toBe("Categories: 0")
  })

  test("a flagged scenario is found, and fixed with the JSON that was read", async () => {
    const { traceId } = await bookingTrace(account, { key: "scenes" })
    const scenarioId = idAfter(await call("save_scenario", { traceId, trigger, data }), "Scenario ")
    await call("save_scenario", { scenarioId, needsUpdatingNote: "The topic is wrong" })
    const flagged = { traceFunctionKey: "scenes", queue: "needs_updating" }
    expect(await call("list_scenarios", flagged)).toContain("needs updating: «The topic is wrong»")

    const drafted = await call("generate_scenario_assertions", {
      scenarioId,
      note: "Should say Monday",
      verdict: false,
    })
    expect(drafted).toContain("pending · «The run answers the request»")
    expect(drafted).not.toContain("still being checked")

    const json = JSON.parse((await call("get_scenario", { scenarioId })).split("\n").at(-1))
    const fix = { ...json, data: { ...json.data, topic: "Moves" }, needsUpdatingResolution: "Done" }
    expect(await call("save_scenario", { scenarioId, ...fix })).toMatch(
      /· updated ·[^$]*Topic: Moves/,
    )
    judge.reply = (request) => ({ answer: draftsAnswer(request, []) })
    expect(await call("generate_scenario_assertions", { traceId, note: "Hm" })).toContain(
      "nothing checkable",
    )
  })

  test("datasets take and lose traces and graders, and are graded again", async () => {
    const datasetId = await saveDataset(agent, "Moves")
    await call("save_dataset", { datasetId, name: "Moved bookings", golden: true })
    const { traceId } = await bookingTrace(account)
    const other = await bookingTrace(account, { key: "other" })
    const added = await call("add_traces_to_dataset", {
      datasetId,
      traceIds: [traceId, other.traceId],
    })
    expect(added).toContain(`another function (1): ${other.traceId}`)
    const graderIds = [await saveGrader(agent, "Polite")]
    await call("add_graders_to_dataset", { datasetId, graderIds })
    expect(await call("list_datasets", { traceFunctionKey })).toMatch(
      /«Moved bookings» · golden · 1 trace · 1 grader\n +grader \S+ «Polite»/,
    )
    expect(await call("rerun_graders_on_dataset", { datasetId })).toContain(
      "Ran 1 grader on 1 trace",
    )
    expect(await call("get_grader_verdicts", { traceIds: [traceId] })).toMatch(/^pass .* «Polite»/m)
    expect(await call("rerun_graders_on_dataset", { datasetId, cancel: true })).toBe(
      "No rerun is going on.",
    )
    expect(await call("remove_graders_from_dataset", { datasetId, graderIds })).toContain(
      "0 graders",
    )
    expect(await call("remove_traces_from_dataset", { datasetId, traceIds: [traceId] })).toContain(
      "0 traces",
    )
  })

  test("a rule is tried and saved, and what it fails in production is found", async () => {
    const owned = { traceFunctionKey: "ruled" }
    const cancel = () => bookingTrace(account, { key: "ruled", children: [{ name: "cancel" }] })
    const check = { kind: "called", span: "lookUp", when: { kind: "called", span: "cancel" } }
    const { traceId: past } = await cancel()
    const preview = await call("get_rule_preview", { ...owned, check })
    expect(preview).toContain("1 would fail")
    expect(preview).toContain('None of them has a span named "lookUp".')
    expect(preview).toContain(`fail · trace ${past}`)

    await call("save_grader", { ...owned, name: "Looks up", check, live: true })
    expect(await call("list_graders", owned)).toMatch(
      / · rule\n +check: .*"when".*\n +live, sampleRate 1/,
    )
    const { traceId } = await cancel()
    const search = () => call("search_traces", { ...owned, failedGrader: true })
    await expect.poll(search).toMatch(new RegExp(`^1 trace.*${traceId}.*fails «Looks up»`, "s"))
    expect(await call("get_function_overview", owned)).toContain(
      "2 runs · 0 errors · 1 scored · 1 failing",
    )
    expect(await call("get_grader_verdicts", { traceIds: [traceId] })).toContain(
      `${traceId} · production`,
    )
  })

  test("graders are paged and archived, and external ones take verdicts", async () => {
    const graderId = await saveGrader(agent, "Paged external", { external: true })
    await saveGrader(agent, "Paged judge", { model: "judge-large" })
    const query = { traceFunctionKey, searchQuery: "Paged", limit: 1 }
    const first = await call("list_graders", query)
    expect(first).toContain("judged by «judge-large»")
    expect(await call("list_graders", { ...query, cursor: cursorIn(first) })).toContain(
      "· external",
    )

    const { traceId } = await bookingTrace(account)
    await call("save_grader_verdicts", {
      verdicts: [{ graderId, traceId, verdict: "fail", reason: "Curt" }],
    })
    expect(await call("get_grader_verdicts", { graderId })).toMatch(/^fail .* «Curt»/m)
    const overruled = await call("overrule_grader", {
      graderId,
      traceId,
      verdict: "pass",
      reason: "Brief",
    })
    expect(overruled).toMatch(/^pass .*\n +given by .*\n +overrules fail by agent .*«Curt»/)
    await call("undo_human_verdict", { graderId, traceId })
    expect(await call("get_grader_verdicts", { graderId })).toMatch(/^fail /m)
    await call("save_grader", { graderId, status: "archived" })
    expect(await call("list_graders", { ...query, limit: 20 })).not.toContain(graderId)
  })

  test("an experiment is finished, graded, read and compared with its original", async () => {
    const children = [{ name: "notify", input: ["B-7"] }]
    const { experimentId, replayId } = await startExperiment(account, { output: "Kept", children })
    expect(await call("get_replay_status", { experimentId })).toMatch(
      /pending · 1 attempt finished, 0 remaining/,
    )
    expect(await call("compare_experiment", { experimentId })).toContain(
      "the experiment is pending",
    )
    await call("save_experiment", {
      experimentId,
      name: "Second try",
      notes: "Shorter prompt",
      status: "completed",
    })
    const graderIds = [await saveGrader(agent, "Brief")]
    expect(await call("add_graders_to_experiment", { experimentId, graderIds })).toContain(
      "Added (1)",
    )
    expect(await call("rerun_graders_on_experiment", { experimentId })).toContain("Ran 1 grader")
    expect(await call("get_experiment", { experimentId })).toMatch(
      /«Brief» \(1\): 1 with no baseline · 1 of 1 scored pass[^$]*«Shorter prompt»/,
    )
    expect(await call("judge_experiment", { experimentId })).toMatch(/^Queued \d+ evaluation/)
    expect(await call("list_experiments", { gitBranch: "fix-moves" })).toMatch(
      /«Second try»[^$]*«abc123»/,
    )
    expect(await call("list_experiment_traces", { experimentId })).toContain(`replay ${replayId}`)
    expect(await call("get_replay_diff", { traceId: replayId })).toMatch(
      /Calls: 1 dropped, 1 added\n +dropped «lookUp».*\n +added «notify»/,
    )
    expect(await call("remove_graders_from_experiment", { experimentId, graderIds })).toContain(
      "Removed (1)",
    )
  })

  test("a diff shows where the model first went another way, and every tool call that followed", async () => {
    const run = (day) => ({
      children: [
        ...[1, 2, 3].map((turn) => ({ name: "chat", type: "llm", input: [turn], output: day })),
        { name: "move", input: [{ note: "x".repeat(5000), day }] },
      ],
    })
    const withQuote = (sketch, quote) => ({ children: [quote, ...sketch.children] })
    const { replayId } = await startExperiment(
      account,
      withQuote(run("Sunday"), { name: "quote", mocked: true }),
      withQuote(run("Monday"), { name: "quote", children: [{ name: "readPrices" }] }),
    )
    const diff = await call("get_replay_diff", { traceId: replayId })
    expect(diff).toContain("Calls: 4 changed, 1 the same")
    expect(diff.match(/changed «\w+»/g)).toEqual(["changed «chat»", "changed «move»"])
    expect(diff).toMatch(/input differs from character \d+\n.*"Monday".*\n.*"Sunday"/)
    expect(diff).toContain("(and 2 later model calls)")
  })

  test("experiments are grouped, share graders, and leave the group", async () => {
    const { experimentId } = await startExperiment(account)
    const created = await call("save_experiment_group", {
      experimentIds: [experimentId],
      name: "Prompts",
    })
    const experimentGroupId = idAfter(created, "group ")
    expect(await call("list_experiment_groups")).toContain("«Prompts» · 1 experiment")
    expect(await call("get_experiment_group", { experimentGroupId })).toContain(experimentId)
    const graders = { experimentGroupId, graderIds: [await saveGrader(agent, "Shared")] }
    expect(await call("add_graders_to_experiment_group", graders)).toContain("Added (1)")
    expect(await call("remove_graders_from_experiment_group", graders)).toContain("Removed (1)")
    expect(await call("save_experiment", { experimentId, experimentGroupId: null })).toContain(
      "No group",
    )
  })

  test("every listed tool was called above, says what it does, and the list is small", async () => {
    const { tools } = await client.listTools()
    expect(tools.map(({ name }) => name).sort()).toEqual([...answered].sort())
    for (const { name, annotations } of tools) {
      const reads = /^(get|list|search|compare)_|^generate_verdict_evidence/.test(name)
      expect(annotations.readOnlyHint, name).toBe(reads)
      if (!reads) expect(annotations.destructiveHint, name).toBe(!name.startsWith("add_"))
    }
    expect(JSON.stringify(tools).length).toBeLessThan(60_000)
  })
})
