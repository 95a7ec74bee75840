import { fileURLToPath } from "node:url"
import { runNode } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { startScriptedModel } from "./demo/scripted-model"

const main = fileURLToPath(new URL("main.ts", import.meta.url))

test("the demo shows four tickets fixed and one broken, and repeats no side effect", async () => {
  const { code, stdout, stderr } = await runNode([main])
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" })
  expect(stdout).toContain("4 fixed, 1 regressed, 19 still passing, 0 still failing, 0 skipped.")
  expect(stdout).toMatch(
    /regressed\W+Parcel never arrived\W+Refunds order A-1011 in full: now fail/,
  )
  expect(stdout.match(/Assumed: a stand-in/g)).toHaveLength(5)
  expect(stdout).toContain("55 while recording, 0 in the replay")
})

test("--model-url points the agent at another endpoint", async () => {
  const endpoint = await startScriptedModel()
  onTestFinished(endpoint.close)
  const { stdout } = await runNode([main, "--model", "other", "--model-url", endpoint.url], {
    env: { OPENAI_API_KEY: "not-a-key" },
  })
  expect(stdout).toContain("Its model is other.")
  expect(stdout).toContain("4 fixed, 1 regressed")
})
