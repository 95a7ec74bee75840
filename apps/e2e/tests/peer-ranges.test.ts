import { readFileSync } from "node:fs"
import { join } from "node:path"
import { repositoryRoot } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { INTEGRATIONS, lowestVersions, readManifest } from "./lowest-versions"

const manual = readFileSync(join(repositoryRoot, "docs/integrations.md"), "utf8")

test.each(INTEGRATIONS)("each range that %s claims is tested, and in the manual", (name) => {
  const { peerDependencies } = readManifest(name)
  const ranges = Object.values(peerDependencies).flatMap((each) => each.split(" || "))
  expect(Object.keys(lowestVersions(name))).toHaveLength(ranges.length)
  for (const range of ranges) expect(manual).toContain(`\`${range}\``)
})
