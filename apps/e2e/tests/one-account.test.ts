import { expect, onTestFinished, test } from "vitest"
import { prose, useProjects } from "../../../packages/replay/test/command"
import { connect } from "./mcp/connect"

const newProject = useProjects()

const WORDS = { "with no baseline": "no-baseline" }

/** Reads "Traces (9): 1 regressed, 5 not compared" back into the server's form. */
function countsIn(text, label) {
  const [, total, list] = new RegExp(`${label} \\((\\d+)\\): ([^\\n·]*)`).exec(text)
  const counts = [...list.matchAll(/(\d+) ([a-z ]+)/g)].map(([, count, words]) => [
    WORDS[words.trim()] ?? words.trim().replaceAll(" ", "-"),
    Number(count),
  ])
  return { total: Number(total), ...Object.fromEntries(counts) }
}

const withoutZeros = (counts) => Object.fromEntries(Object.entries(counts).filter(([, n]) => n))

test("the terminal, Markdown, JUnit and MCP give the server's numbers for a messy experiment", async () => {
  const project = await newProject()
  const traceIds = await project.record(9)
  const saysLost = { assertion: "Admits it is lost", check: { kind: "output", contains: "lost" } }
  const saysShipped = { assertion: "Says shipped", check: { kind: "output", contains: "shipped" } }
  const targetOnEvaluatedTrace = { kind: "span", name: "lookup" }
  const assertions = [
    [saysShipped, saysLost],
    [saysLost],
    [saysShipped],
    [saysShipped],
    [{ assertion: "Needs a judge, and there is none" }, saysShipped],
    [{ ...saysShipped, targetOnEvaluatedTrace }],
    [saysLost],
    [saysShipped],
    [],
  ]
  for (const [at, entries] of assertions.entries()) {
    for (const entry of entries) await project.approve(traceIds[at], entry)
  }
  const reports = ["--junit", "junit.xml", "--markdown", "report.md"]
  const env = { UNGRADED: "1", WRONG: "1,2", THROWS: "3", MISSES: "4", GUESSES: "6" }
  const run = await project.shop(["--gate", "strict", ...reports], env)
  const { experimentId } = JSON.parse(run.stdout)
  const { account } = await project.api.experiments.getGateSummary(experimentId)
  expect(withoutZeros(account.traces)).toEqual({
    total: 9,
    regressed: 2,
    fixed: 1,
    "not-compared": 3,
    "still-failing": 1,
    "still-passing": 1,
    unscored: 1,
  })
  expect(run.code).toBe(1)

  const agent = await connect("http", project)
  onTestFinished(() => agent.client.close())
  const junit = project.read("junit.xml")
  const inFull = {
    terminal: prose(run.stderr),
    markdown: project.read("report.md"),
    junit,
    get_experiment: await agent.call("get_experiment", { experimentId }),
    compare_experiment: await agent.call("compare_experiment", { experimentId }),
  }
  const gaps = account.notCompared.map(({ traces, label }) => `${traces} ${label}`).join(", ")
  const rate = `${Number((account.passRate * 100).toFixed(1))}%`
  const listed = { list_experiments: await agent.call("list_experiments") }
  for (const [surface, text] of Object.entries({ ...inFull, ...listed })) {
    expect(countsIn(text, "Traces"), surface).toEqual(withoutZeros(account.traces))
    const besideTheRate = new RegExp(`pass rate.* ${rate}.*\\s*not compared: ${gaps}`, "i")
    expect(text, surface).toMatch(besideTheRate)
  }
  for (const [surface, text] of Object.entries(inFull)) {
    expect(countsIn(text, "Verdicts"), surface).toEqual(withoutZeros(account.pairs))
    expect(text, surface).toContain(account.gates.strict.reasons[0])
  }

  const verdictCases = junit
    .split("<testcase ")
    .filter((text) => /^\S.* name="(Says|Admits|Needs)/.test(text))
  const casesWith = (tag) => verdictCases.filter((text) => text.includes(`<${tag} `)).length
  expect([verdictCases.length, casesWith("failure"), casesWith("error")]).toEqual([
    account.pairs.total,
    account.pairs.regressed,
    account.pairs["not-compared"],
  ])
})
