import { readdirSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { startProgram, temporaryFolder } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"

const main = fileURLToPath(new URL("../dist/main.js", import.meta.url))

test("the demo tells its regression from its model's slips, and leaves no trace", {
  timeout: 600_000,
}, async () => {
  const folder = temporaryFolder()
  onTestFinished(folder.remove)
  // The home folder has no git identity, and a git hook's variable points at no repository.
  const env = { TMPDIR: folder.path, HOME: folder.path, GIT_DIR: folder.path }
  const { code, stdout, stderr } = await startProgram(process.execPath, [main], { env }).finished

  expect({ code, stderr }, stdout).toEqual({ code: 0, stderr: "" })
  expect(stdout).toContain("1 regressed and 4 fixed, confirmed; 2 flaky")
  expect(stdout).toContain("3 regressed, 4 fixed, 5 still passing")
  const [, regression] = stdout.match(/Regressed, confirmed \(1\)\n(.*?)\n\n/s)
  expect(regression).toMatch(/"Parcel never arrived".*Refunds order A-1006 in full/s)
  expect(regression).toContain("head passed 0 of 7, base 6 of 6")
  expect(regression).toMatch(/first differs +"checkRefundPolicy" has another output/)
  expect(stdout).toMatch(/Pays no refund\s+runs +head passed 1 of 2, base 0 of 1/)
  expect(stdout).toMatch(/Emails the customer once\s+runs +head passed 1 of 2, base 1 of 1/)
  expect(stdout).toContain("The confirmed gate failed (exit 1)")
  expect(stdout).toContain("26 while recording, 0 in the replay")
  expect(stdout).not.toContain("@@bitfab")
  expect(readdirSync(folder.path)).toEqual([])
})
