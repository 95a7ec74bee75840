import { execFileSync } from "node:child_process"
import { ingestTraces, startFakeJudge } from "@bitfab/test-support"
import { afterAll, describe, expect, it } from "vitest"
import { progressEvents, prose, SHOP_REGISTRY, useProjects } from "../../test/command"
import { latch } from "../../test/harness"

const STRICT = ["--gate", "strict"]
const REPORTS = ["--junit", "out/junit.xml", "--markdown", "out/report.md"]
const lookedUp = { assertion: "Looks the order up", check: { kind: "called", span: "lookup" } }

describe("with no judge", () => {
  const newProject = useProjects()

  it("passes unchanged code without making a live call", async () => {
    const project = await newProject()
    const [first] = await project.record(3)
    await project.approve(first, lookedUp)
    const { code, stdout, stderr } = await project.shop([...STRICT, ...REPORTS], {
      LIVE_LOG: "/no/such/folder/so/a/live/call/throws",
    })
    expect(prose(stderr)).toContain("3 replayed (3 same, 0 changed, 0 errored)")
    expect(prose(stderr)).toContain("Verdicts (4): 4 still passing")
    expect(code).toBe(0)
    expect(JSON.parse(stdout).items).toHaveLength(3)
    expect(progressEvents(stderr).at(-1)).toMatchObject({ completed: 3, total: 3, errored: 0 })
    expect(project.read("out/junit.xml")).toContain('tests="8" failures="0" errors="0"')
    expect(project.read("out/report.md")).toContain("The strict gate passed")
  })

  it("keeps results and errors out of its progress lines, unless they are asked for", async () => {
    const project = await newProject()
    await project.record(2)
    const env = { THROWS: "1", WRONG: "2", TEXT: "12 Elm Street" }
    const progress = async (flags) => progressEvents((await project.shop(flags, env)).stderr)
    const events = await progress([])
    expect(events.at(-1)).toMatchObject({ completed: 2, errored: 1, item: { attempt: 0 } })
    expect(JSON.stringify(events)).not.toMatch(/Elm Street|shipped/)
    expect(JSON.stringify(await progress(["--progress-payloads"]))).toContain("Elm Street")
  })

  it("lists a failing assertion that has no baseline, and fails nothing for it", async () => {
    const project = await newProject()
    const [seeded] = await ingestTraces(project, [
      { key: "shop", input: [1], output: "shipped", seeded: true, data: { output_summary: true } },
    ])
    const check = { kind: "called", span: "refund" }
    await project.approve(seeded.traceId, { assertion: "Refunds", check })
    const { code, stderr } = await project.shop([...STRICT, "--mock", "none"])
    expect(prose(stderr)).toMatch(/no baseline.*\n.*"Refunds"\n +now +fail/)
    expect(code).toBe(0)
  })

  it("names a regression, shows both sides, and prints a command that repeats it", async () => {
    const project = await newProject()
    const traceIds = await project.record(8)
    const check = { kind: "output", contains: "shipped" }
    await project.approve(traceIds[1], { assertion: "Tells the customer it shipped", check })
    const note = `it's $HOME "x"\n\`y\``
    const selection = ["--dataset-id", await project.dataset(traceIds), "--param", `note=${note}`]
    const env = { WRONG: "2", THROWS: "5", UNGRADED: "1" }
    const { code, stderr } = await project.shop([...selection, ...STRICT], env)
    expect(code).toBe(1)
    expect(stderr).toContain(`"Order 2" (trace ${traceIds[1]})`)
    expect(stderr).toMatch(
      /assertion +Tells the customer it shipped\n +before +pass.*\n +after +fail/,
    )
    expect(stderr).toMatch(/old output .*Order 2 has shipped.*\n +new output .*Order 2 is lost/)

    const words = /re-run +npx --no-install bitfab-replay (.*)/.exec(stderr)[1]
    const args = execFileSync("bash", ["-c", `printf '%s\\0' ${words}`], { encoding: "utf8" })
    const again = await project.run(args.split("\0").slice(0, -1), env)
    const { items, experimentId } = JSON.parse(again.stdout)
    expect(items.map((item) => item.originalTraceId)).toEqual([traceIds[1]])
    expect(JSON.parse((await project.api.experiments.get(experimentId)).notes)).toEqual({ note })
    expect(again.code).toBe(1)
  })

  it("under significant, lets noise pass and fails a real fall, also against a baseline", async () => {
    const project = await newProject()
    await project.record(10)
    const gate = ["--gate", "significant"]
    const noise = await project.shop([...gate, ...REPORTS], { WRONG: "1" })
    expect(prose(noise.stderr)).toMatch(/^Experiment: .*\n(Waiting.*\n)?\nNo clear change\n/)
    expect(noise.code).toBe(0)
    expect(project.read("out/junit.xml")).toContain('failures="0" errors="0" skipped="1"')

    const baseline = ["--baseline", JSON.parse(noise.stdout).experimentId]
    const fall = await project.shop([...gate, ...baseline], { WRONG: "all" })
    expect(fall.stderr).toMatch(/\nWorse\n.*from 90% to 0%/)
    expect(fall.stderr).toMatch(/Baseline +This run +Change\n +Pass rate +90% +0% +-90 points/)
    expect(fall.code).toBe(1)
  })

  it("groups misses by name, with the option that lets them through", async () => {
    const project = await newProject()
    await project.record(3)
    const env = { MISSES: "all" }
    const { code, stderr } = await project.shop(STRICT, env)
    expect(prose(stderr)).toContain('"lookup", 3 calls')
    expect(prose(stderr)).toMatch(/why .*allow it with mockOnReplay: \{ ignore: \["requestId"\] \}/)
    expect(prose(stderr)).toMatch(/For "lookup":\n +mockOnReplay: \{ effect: "write"/)
    expect(code).toBe(2)
    expect((await project.shop(["--gate", "significant"], env)).code).toBe(2)
    expect((await project.shop([...STRICT, "--mock-ignore", "requestId"], env)).code).toBe(0)
  })

  it.each([
    ["an item errored", { THROWS: "1" }, "Not compared: 1 crashed."],
    ["nothing scores the traces", { UNGRADED: "1" }, "Nothing to compare"],
    ["the app calls process.exit(0)", { EXITS: "2" }, "process.exit(0)"],
    ["the app leaves the event loop empty", { HANGS: "2" }, "nothing will settle"],
    ["the key is wrong", { BITFAB_API_KEY: "bf_wrong" }, "API key"],
  ])("cannot tell when %s, and leaves no green report", async (_, env, reason) => {
    const project = await newProject()
    await project.record(3)
    project.write({ "out/junit.xml": "an earlier, green report" })
    const { code, stderr } = await project.shop([...STRICT, ...REPORTS], env)
    expect(prose(stderr)).toContain(reason)
    expect(code).toBe(2)
    expect(project.read("out/junit.xml")).toContain("<error ")
    expect(project.read("out/report.md")).toContain(reason)
  })

  it("cannot tell when the dataset is empty", async () => {
    const project = await newProject()
    await project.record(3)
    const { code, stderr } = await project.shop([
      "--dataset-id",
      await project.dataset([]),
      ...STRICT,
    ])
    expect(stderr).toContain("No traces were selected")
    expect(code).toBe(2)
  })

  it("does not wait for verdicts that need a judge, and says why they are missing", async () => {
    const project = await newProject()
    const [first] = await project.record(3)
    await project.approve(first, { assertion: "Is polite" })
    const { code, stderr } = await project.shop(STRICT)
    expect(prose(stderr)).toMatch(/Not compared\n.*\n +why .*\n +next .*judge.*\n.*"Is polite"/)
    expect(code).toBe(2)
  })

  it("keeps users' text as text in the terminal, XML and Markdown", async () => {
    const project = await newProject()
    await project.record(2)
    const TEXT = "\u001b[2J\u009b1m</failure>]]> & `@all` [x](y)\n::error::forged"
    const env = { WRONG: "1", THROWS: "2", TEXT }
    const { stdout, stderr } = await project.shop([...STRICT, ...REPORTS], env)
    const [xml, markdown] = ["out/junit.xml", "out/report.md"].map(project.read)
    for (const text of [stdout, prose(stderr), xml, markdown]) {
      expect(text).not.toMatch(/[^\P{Cc}\n]/u)
    }
    expect(stderr).not.toMatch(/^\s*::error/m)
    expect(JSON.parse(stdout).items.map((item) => item.result)).toContain(TEXT)
    expect(xml).toContain("&lt;/failure&gt;]]&gt; &amp;")
    expect(markdown).toContain("after: `` fail: \\u001b[2J\\u009b1m</failure>]]> & `@all` [x](y)")
  })
})

describe("with a judge", async () => {
  const judge = await startFakeJudge()
  const newProject = useProjects(() => ({ env: judge.env }))
  afterAll(() => judge.close())

  it("waits for its verdicts, and cannot tell once --gate-timeout has passed", async () => {
    const project = await newProject()
    const [traceId] = await project.record(1)
    const assertionId = await project.approve(traceId, { assertion: "Is polite" })
    await project.api.verdicts.save({ traceId, assertionId, verdict: "pass", annotation: "Polite" })
    const held = latch()
    judge.reply = () => held.promise

    const impatient = await project.shop([...STRICT, "--gate-timeout", "0.2"])
    expect(impatient.stderr).toContain("Raise --gate-timeout")
    expect(impatient.code).toBe(2)

    const patient = project.start(["--registry", SHOP_REGISTRY, "shop", ...STRICT])
    await expect.poll(() => patient.output.stderr).toContain("Waiting up to 10 min for verdicts")
    held.resolve()
    expect((await patient.finished).code).toBe(0)
  })
})
