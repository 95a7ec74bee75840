import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { ingestTraces, startTestServer, temporaryFolder } from "@bitfab/test-support"
import { afterAll, describe, expect, onTestFinished, test } from "vitest"
import { connect, idAfter, joinAs, TRANSPORTS } from "./connect"
import { bookingTrace, KEY, saveAssertion } from "./fixtures"

const server = await startTestServer()
const folder = temporaryFolder()
afterAll(() => server.close().then(folder.remove))

function fileWith(name, content) {
  writeFileSync(join(folder.path, name), content)
  return join(folder.path, name)
}

describe.each(TRANSPORTS)("on %s", async (kind) => {
  const { account, agent, call, refusal } = await joinAs(kind, server)

  test("values sent as JSON text are parsed, and text that looks like JSON stays text", async () => {
    const { traceId } = await bookingTrace(account, { name: "42" })
    const search = {
      traceFunctionKey: KEY,
      name: "42",
      limit: "1",
      errorsOnly: "false",
      status: null,
    }
    expect(await call("search_traces", { ...search, traceIds: `["${traceId}"]` })).toContain(
      traceId,
    )
    const check = '{"kind":"called","span":"lookUp","with":"7","min":"1"}'
    const assertions = JSON.stringify([{ assertion: "true", check }])
    expect(await call("save_trace_assertions", { traceId, assertions })).toMatch(
      /«true».*\n.*"with":"7","min":1/,
    )
    expect(await refusal("search_traces", { ...search, limit: "ten" })).toMatch(
      /expected number[^$]*limit/,
    )
  })

  test("a misspelt name is refused with the right ones, at any depth", async () => {
    const { traceId } = await bookingTrace(account)
    expect(await refusal("search_traces", { traceFunctionKey: KEY, query: "a" })).toMatch(
      /^query is unknown.*searchQuery/,
    )
    const assertions = [{ assertion: "Moves it", categoryId: traceId }]
    expect(await refusal("save_trace_assertions", { traceId, assertions })).toMatch(
      /^assertions\[0\].categoryId is unknown.*category_id/,
    )
  })

  test("an empty string clears an optional field", async () => {
    const { traceId } = await bookingTrace(account)
    const category_id = idAfter(await call("save_category", { title: "Dates" }), "category ")
    const id = await saveAssertion(agent, traceId, { category_id, passCriteria: "Says Monday" })
    const assertions = [{ id, category_id: "", passCriteria: "" }]
    expect(await call("save_trace_assertions", { traceId, assertions })).not.toMatch(
      /Dates|Says Monday/,
    )
  })

  test("drillDown narrows the last search, or any search whose filters are sent back", async () => {
    const traceFunctionKey = "drilled"
    const outputs = ["late parcel", "late invoice", "lost parcel"]
    await ingestTraces(
      account,
      outputs.map((output) => ({ key: traceFunctionKey, output })),
    )
    const narrower = { traceFunctionKey, drillDown: true, searchQuery: "parcel" }
    expect(await refusal("search_traces", narrower)).toContain("previousFilters")
    const first = await call("search_traces", { traceFunctionKey, searchQuery: "late" })
    expect(first).toMatch(/^2 traces/)
    expect(await call("search_traces", narrower)).toMatch(/^1 trace[^$]*«late parcel»/)

    await call("search_traces", { traceFunctionKey, searchQuery: "lost" })
    const previousFilters = first.match(/^Filters: (.*)$/m)[1]
    expect(await call("search_traces", { ...narrower, previousFilters })).toMatch(
      /^1 trace[^$]*«late parcel»/,
    )
  })

  test("a search of every function matches exactly, and gives its total and what matched", async () => {
    const sketch = (key, to) => ({
      key,
      children: [{ name: "mail", input: [`Write to ${to} now`] }],
    })
    await ingestTraces(account, [
      { ...sketch("billing", "ann@example.com"), error: "Bounced" },
      sketch("shipping", "ann@example.com"),
      sketch("shipping", "mary.ann@example.com"),
    ])
    expect(await call("search_traces", { searchQuery: "ann@example.com", limit: 1 })).toMatch(
      /^1 trace of 2,[^$]*matched in «input» of span «mail» .*«Write to ann@example.com now»/,
    )
    const narrower = {
      drillDown: true,
      searchQuery: '"write to ann@example.com"',
      calledTool: "mail",
    }
    expect(await call("search_traces", narrower)).toMatch(/^2 traces,/)
    expect(await call("search_traces", { drillDown: true, threw: true })).toMatch(
      /^1 trace,[^$]*Bounced/,
    )
  })

  test("a pattern that would backtrack without end is answered", async () => {
    await bookingTrace(account, { key: "patterns", output: `${"a".repeat(5000)}!` })
    const search = { traceFunctionKey: "patterns", traceFilterRegex: "^(a+)+$" }
    expect(await call("search_traces", search)).toMatch(/^No trace matches/)
  })
})

describe("recordsPath", () => {
  const records = [
    { kind: "calendar_event", asOf: "run", title: "B-7", text: "Booked for Friday" },
    { kind: "preference", asOf: "now", text: "Prefers Mondays" },
  ]
  const json = JSON.stringify({
    records,
    frameAt: "2026-10-05",
    coverage: { calendar_event: true },
  })

  test("is read on stdio, and its records stay out of the reply", async () => {
    const { call, refusal, client } = await connect("stdio", server)
    onTestFinished(() => client.close())
    const { traceId, spanIds } = await bookingTrace(server)
    const recordsPath = fileWith("records.json", `\ufeff${json}\r\n`)
    const saved = await call("save_scenario", { traceId, recordsPath })
    expect(saved).toContain("1 seen by the run, 1 never seen")
    expect(saved).toContain("read in full as of the run: «calendar_event»")
    expect(saved).not.toContain("Prefers Mondays")
    expect(await call("get_scenario", { traceId })).toContain(
      `«B-7» · seen in span ${spanIds.lookUp}`,
    )
    const list = fileWith("list.json", JSON.stringify(records.slice(1)))
    expect(await call("save_scenario", { traceId, recordsPath: list })).toContain(
      "1 record: 0 seen",
    )

    const save = (path, more = {}) =>
      refusal("save_scenario", { traceId, recordsPath: path, ...more })
    expect(await save(recordsPath, { records })).toContain("not both")
    expect(await save(join(folder.path, "absent.json"))).toMatch(/absent.json: ENOENT/)
    expect(await save(folder.path)).toContain("not a file")
    expect(await save(fileWith("cut.json", json.slice(0, 20)))).toContain("JSON")
    expect(await save(fileWith("odd.json", '[{"kind":"fax"}]'))).toContain("records[0].kind")
  })

  test("is refused over HTTP, where the file would be the server's", async () => {
    const { refusal, client } = await connect("http", server)
    onTestFinished(() => client.close())
    const { traceId } = await bookingTrace(server)
    const recordsPath = fileWith("server.json", json)
    expect(await refusal("save_scenario", { traceId, recordsPath })).toContain(
      "as records and sources",
    )
    expect(await refusal("get_scenario", { traceId })).toContain("no scenario")
  })
})
