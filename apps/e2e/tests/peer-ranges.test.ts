import { readFileSync } from "node:fs"
import { join } from "node:path"
import { repositoryRoot } from "@bitfab/test-support"
import { expect, test } from "vitest"

const read = (...path) => readFileSync(join(repositoryRoot, ...path), "utf8")

// Integrations rely on details that older releases lack, and some of those fail without a sign.
test.each(["baml", "claude-agent", "langgraph", "openai-agents", "rivet", "vercel-ai"])(
  "each range that %s claims starts at a version that its tests run on",
  (integration) => {
    const manifest = JSON.parse(read("packages", integration, "package.json"))
    const tested = Object.entries(manifest.devDependencies).map(([name, version]) =>
      version.startsWith("npm:") ? version.slice("npm:".length) : `${name}@${version}`,
    )
    for (const [peer, ranges] of Object.entries(manifest.peerDependencies)) {
      for (const range of ranges.split(" || ")) {
        expect(range).toMatch(/^\^/)
        expect(tested).toContain(`${peer}@${range.slice(1)}`)
        expect(read("docs/integrations.md")).toContain(`\`${range}\``)
      }
    }
  },
)
