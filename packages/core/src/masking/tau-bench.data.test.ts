import { readFileSync } from "node:fs"
import { testDataPath } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { createCodec, maskCredentials } from "../integration/index"

test("nothing in 100 airline support conversations is masked, as values or as JSON", () => {
  const runs = JSON.parse(readFileSync(testDataPath("tau-bench-airline/runs.json"), "utf8"))
  const codec = createCodec()
  expect(runs).toHaveLength(100)
  for (const run of runs) {
    expect(codec.encode(run).json).toEqual(run)
    expect(maskCredentials(JSON.stringify(run))).toBe(JSON.stringify(run))
  }
})
