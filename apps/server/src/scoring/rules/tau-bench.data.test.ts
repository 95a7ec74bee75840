// Runs of a gpt-4o airline agent from Sierra's tau-bench (sierra-research/tau-bench, MIT).
import { readFileSync } from "node:fs"
import { testDataPath } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { record } from "../../../test/experiments"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { failingIds, finishAllJobs, saveRule } from "../../../test/rules"

const runs = JSON.parse(readFileSync(testDataPath("tau-bench-airline/runs.json"), "utf8"))
const { server, account } = await serveFreshAccounts()

/** A span for each reply of the model, and one for each tool that it called. */
function toTrace({ traj }) {
  const children = traj.flatMap((message, at) => {
    if (message.role !== "assistant") return []
    const tools = (message.tool_calls ?? []).map(({ function: call }) => ({
      name: call.name,
      input: [JSON.parse(call.arguments)],
      output: traj[at + 1].content,
    }))
    return [{ name: "chat", type: "llm", output: { choices: [{ message }] } }, ...tools]
  })
  return { input: [traj[1].content], children }
}

test.each([
  ["get_reservation_details", "cancel_reservation", 17, 1],
  ["get_user_details", "cancel_reservation", 17, 6],
  ["get_user_details", "update_reservation_flights", 28, 13],
])(
  "the rule that %s comes before %s flags the same runs as a direct count",
  async (first, then, applies, breaks) => {
    const toolsOf = runs.map(({ traj }) =>
      traj.flatMap((message) => message.tool_calls ?? []).map((call) => call.function.name),
    )
    const isBroken = (tools) =>
      tools.includes(then) && !tools.slice(0, tools.indexOf(then)).includes(first)
    expect(toolsOf.filter((tools) => tools.includes(then))).toHaveLength(applies)
    expect(toolsOf.filter(isBroken)).toHaveLength(breaks)

    const check = {
      kind: "order",
      spans: [first, then],
      firstCalls: true,
      when: { kind: "called", span: then },
    }
    await saveRule(account, { check, live: true })
    const traceIds = await record(account, runs.map(toTrace))
    const expected = traceIds.filter((_id, at) => isBroken(toolsOf[at])).sort()
    await finishAllJobs(server)
    expect(await failingIds(account)).toEqual(expected)

    const { counts, traces } = await account.api.graders.preview({
      traceFunctionKey: "agent",
      check,
    })
    expect(counts).toEqual({
      fail: breaks,
      pass: applies - breaks,
      notApplicable: runs.length - applies,
      undecided: 0,
    })
    expect(
      traces.flatMap(({ traceId, outcome }) => (outcome === "fail" ? traceId : [])).sort(),
    ).toEqual(expected)
  },
)
