import { execFileSync } from "node:child_process"
import { expect, it } from "vitest"
import { prose, useProjects } from "../../test/command"

const newProject = useProjects()

const built = (word) => `export const answer = (order) => "Order " + order + " has ${word}"`

/** A committed app whose agent is in a folder that git ignores. */
async function builtApp() {
  const project = await newProject()
  project.install("core")
  await project.record(1)
  project.write({
    ".gitignore": "dist\nnode_modules\n",
    "dist/agent.mjs": built("shipped"),
    "app.mjs": `
      import { createTracer } from "@bitfab/core"
      import { answer } from "./dist/agent.mjs"
      const fn = (order) => (process.env.EXITS ? process.exit() : answer(order))
      const optionsFactory = () => ({})
      export default { shop: { client: createTracer(), fn, traceFunctionKey: "shop", optionsFactory } }`,
  })
  const identity = ["-c", "user.name=CI", "-c", "user.email=ci@example.com"]
  for (const args of ["init -q", "add .", "commit -qm Start"]) {
    execFileSync("git", [...identity, ...args.split(" ")], { cwd: project.folder })
  }
  const replay = (flags, env?) =>
    project.run(["--registry", "app.mjs", "shop", "--no-isolate", ...flags], env)
  return { ...project, replay }
}

async function expectOnlyTheSameRun(app, flags) {
  const refusal = async (...others) => {
    const { code, stdout, stderr } = await app.replay([...flags, ...others])
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" })
    return /^error: .* differ.*: (\w+)\./m.exec(prose(stderr))?.[1] ?? stderr
  }
  expect(await refusal("--param", "tone=warm")).toBe("parameters")
  expect(await refusal("--param", "tone=dry", "--mock-match", "order")).toBe("mockMatch")
  app.write({ "dist/agent.mjs": built("gone") })
  expect(await refusal("--param", "tone=dry")).toBe("code")
  app.write({ "dist/agent.mjs": built("shipped") })
  const same = await app.replay([...flags, "--param", "tone=dry"])
  expect(same.code).toBe(0)
  return JSON.parse(same.stdout).items
}

it("resumes only with the same parameters, matching and built code", async () => {
  const app = await builtApp()
  const { stderr } = await app.replay(["--param", "tone=dry"], { EXITS: "1" })
  const [, experimentId] = /--resume (\S+)/.exec(stderr)
  const items = await expectOnlyTheSameRun(app, ["--resume", experimentId])
  expect(items).toMatchObject([{ carriedOver: false, result: "Order 1 has shipped" }])
})

it("carries a finished --run-id over only to the same run", async () => {
  const app = await builtApp()
  const flags = ["--shard", "1/1", "--run-id", "pr-7"]
  expect((await app.replay([...flags, "--param", "tone=dry"])).code).toBe(0)
  expect(await expectOnlyTheSameRun(app, flags)).toMatchObject([{ carriedOver: true }])
})
