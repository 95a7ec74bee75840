import { cpSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { installPackages, repositoryRoot, startProgram } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { borrow, workspaceBin } from "./install/projects"
import { INTEGRATIONS, lowestVersions, readManifest } from "./lowest-versions"

/** The releases of other packages that go with a framework's lowest version. */
const COMPANIONS = {
  langgraph: {
    "@langchain/anthropic": "1.5.12",
    "@langchain/openai": "1.5.13",
    "@langchain/langgraph-checkpoint": "1.1.5",
    "@langchain/langgraph-sdk": "1.9.23",
  },
}

const LEFT_OUT = [
  // It runs in the workspace, whatever is installed here.
  "README",
  // An older LangGraph lets the request go on, traced or not.
  "after 3 chunks, break ends",
]

const older = INTEGRATIONS.filter((name) =>
  Object.entries(lowestVersions(name)).some(
    ([alias, version]) => readManifest(name).devDependencies[alias] !== version,
  ),
)

// The other integrations' lowest versions are the workspace's own.
test.concurrent.for(older)(
  "the tests of %s pass on the lowest versions that it claims",
  { timeout: 600_000 },
  async (name, { onTestFinished }) => {
    const manifest = readManifest(name)
    Object.assign(manifest.devDependencies, lowestVersions(name), COMPANIONS[name])
    const { path, remove } = await installPackages(
      Object.entries(manifest.devDependencies).map((entry) => entry.join("@")),
    )
    onTestFinished(remove)
    const copy = join(path, "packages", name)
    cpSync(join(repositoryRoot, "packages", name), copy, {
      recursive: true,
      filter: (file) => !/(node_modules|dist|tsconfig\.json)$/.test(file),
    })
    writeFileSync(join(copy, "package.json"), JSON.stringify(manifest))
    symlinkSync(join(path, "node_modules"), join(copy, "node_modules"), "junction")
    borrow(path, `packages/${name}`, "@bitfab/core")
    borrow(path, ".", "vitest")

    const config = ["--root", path, "--config", join(repositoryRoot, "vitest.config.ts")]
    const selection = [
      "--project=default",
      "--project=full",
      `--testNamePattern=^(?!.*(${LEFT_OUT.join("|")}))`,
    ]
    const executable = `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude`
    const env = { CLAUDE_PATH: join(path, "node_modules", executable) }
    const args = ["run", ...config, ...selection, "--maxWorkers=1", "--reporter=dot"]
    const vitest = startProgram(workspaceBin("vitest"), args, { cwd: path, env })
    const { code, stdout, stderr } = await vitest.finished
    expect(code, stdout + stderr).toBe(0)
  },
)
