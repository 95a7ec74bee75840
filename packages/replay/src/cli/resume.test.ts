import { execFileSync } from "node:child_process"
import { expect, it } from "vitest"
import { progressEvents, SHOP_REGISTRY, useProjects } from "../../test/command"

const newProject = useProjects()

const pairsOf = ({ server }, experimentId) =>
  server.services.db
    .selectFrom("traces")
    .select("originalTraceId")
    .where("experimentId", "=", experimentId)
    .execute()

async function signalPartway(project, args, signal) {
  const running = project.start(["--registry", SHOP_REGISTRY, "shop", ...args], { DELAY_MS: "150" })
  const latest = () => progressEvents(running.output.stderr).at(-1)
  await expect.poll(() => latest()?.completed ?? 0, { interval: 10 }).toBeGreaterThanOrEqual(20)
  running.child.kill(signal)
  return { ...(await running.finished), experimentId: latest().experimentId }
}

it.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGKILL", null],
])(
  "after %s partway through 200 items, a resume finishes each exactly once",
  async (signal, code) => {
    const project = await newProject()
    const traceIds = await project.record(200)
    const args = ["--limit", "200", "--mock", "all", "--param", "tone=dry", "--gate", "strict"]
    const stopped = await signalPartway(project, args, signal)
    const { experimentId } = stopped
    expect(stopped).toMatchObject({ code, stdout: "" })

    const resume = [...args.slice(2), "--resume", experimentId]
    if (signal === "SIGKILL") {
      expect((await project.shop(resume)).stderr).toContain("may still be running")
      resume.push("--force")
    } else {
      expect(stopped.stderr).toContain(`Experiment ${experimentId} interrupted.`)
      expect(stopped.stderr).toContain(`shop ${resume.join(" ")}\n`)
    }
    const resumed = await project.shop(resume, { OPTIONS: '{ "limit": 3, "attempts": 2 }' })
    expect(resumed.code).toBe(0)
    const { items } = JSON.parse(resumed.stdout)
    const carriedOver = items.filter((item) => item.carriedOver).length
    expect(carriedOver).toBeGreaterThanOrEqual(20)
    expect(carriedOver).toBeLessThan(200)
    for (const pairs of [items, await pairsOf(project, experimentId)]) {
      expect(pairs.map((pair) => pair.originalTraceId).sort()).toEqual(traceIds.toSorted())
    }
    const { totals } = await project.api.experiments.getRollup(experimentId)
    expect(totals).toMatchObject({ total: 200, succeeded: 200 })
  },
)

it("can be resumed at once after the app ended the process", async () => {
  const project = await newProject()
  await project.record(3)
  const { stderr } = await project.shop([], { EXITS: "2" })
  const [, experimentId] = /--resume (\S+)/.exec(stderr)
  expect((await project.shop(["--resume", experimentId, "--gate", "strict"])).code).toBe(0)
})

it("judges four shards as one process would, once a failed one has run again alone", async () => {
  const project = await newProject()
  const traceIds = await project.record(24)
  const args = ["--dataset-id", await project.dataset(traceIds), "--attempts", "2"]
  const env = { WRONG: "3,4,17", THROWS: "9" }
  const shard = (index, more = [], faults = {}) =>
    project.shop([...args, "--shard", `${index}/4`, "--run-id", "pr-7", ...more], {
      ...env,
      ...faults,
    })
  const rollupOf = async ({ stdout }) => {
    const { totals, rollup } = await project.api.experiments.getRollup(
      JSON.parse(stdout).experimentId,
    )
    return { totals, rollup }
  }

  const matrix = await Promise.all([shard(1), shard(2), shard(3, [], { EXITS: "all" }), shard(4)])
  expect(matrix.map(({ code }) => code)).toEqual([0, 0, 2, 0])
  expect(matrix[0].stderr).toContain("No conclusion yet")
  expect(matrix[2].stderr).toMatch(/To finish this shard, run:\n.*--shard 3\/4 --run-id pr-7\n/)

  const again = await shard(3, ["--gate", "strict"])
  expect(JSON.parse(again.stdout).items).toHaveLength(12)
  expect(again.stderr).toContain("3 verdicts regressed")
  expect(again.code).toBe(1)
  expect(await rollupOf(again)).toEqual(await rollupOf(await project.shop(args, env)))

  const gateJob = await shard(1, ["--gate", "strict"])
  expect(gateJob.stderr).toContain("0 replayed")
  expect(gateJob.code).toBe(1)
})

it("never passes a shard's gate before the whole experiment has been judged", async () => {
  const project = await newProject()
  await project.record(4)
  const shard = (index) => ["--shard", `${index}/2`, "--run-id", "pr-8", "--gate", "strict"]
  const alone = await project.shop([...shard(1), "--gate-timeout", "0.1"])
  expect(alone.stderr).toContain("Not compared: 2 traces not run yet.")
  expect(alone.code).toBe(2)

  const first = project.start(["--registry", SHOP_REGISTRY, "shop", ...shard(1)])
  await expect.poll(() => first.output.stderr).toContain("for shard 2")
  expect((await project.shop(shard(2))).code).toBe(0)
  expect((await first.finished).code).toBe(0)
})

it("leaves git's index, stash and working tree alone, and uploads no secret", async () => {
  const project = await newProject()
  await project.record(1)
  const identity = ["-c", "user.name=CI", "-c", "user.email=ci@example.com"]
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd: project.folder, encoding: "utf8" })
  project.write({ "prompt.txt": "one", ".gitignore": "dump.sql\n", ".env": "A=1" })
  git("init", "-q")
  git("add", ".")
  git("commit", "-qm", "Start")
  project.write({ "prompt.txt": "stashed" })
  git("stash", "-q")
  project.write({ "prompt.txt": "staged" })
  git("add", "prompt.txt")
  const secrets = [".env", ".env.local", "dump.sql", "deploy.pem", "id_rsa"]
  project.write(Object.fromEntries(secrets.map((name) => [name, "TOP-SECRET"])))
  project.write({ "prompt.txt": "edited", "new.ts": "untracked" })
  const state = () =>
    ["status --porcelain --ignored", "ls-files --stage", "stash list", "diff"].map((command) =>
      git(...command.split(" ")),
    )
  const before = state()

  const { experimentId } = JSON.parse((await project.shop([])).stdout)
  expect(state()).toEqual(before)
  const route = "GET /experiments/:experimentId/codeChange"
  const change = await project.api.http.request(route, { experimentId })
  expect(change.files).toContainEqual({ path: "prompt.txt", before: "one", after: "edited" })
  expect(change.files).toContainEqual({ path: "new.ts", before: "", after: "untracked" })
  expect(JSON.stringify(change)).not.toContain("TOP-SECRET")
})
