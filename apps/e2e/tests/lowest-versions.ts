import { readFileSync } from "node:fs"
import { join } from "node:path"
import { repositoryRoot } from "@bitfab/test-support"

export const INTEGRATIONS = [
  "baml",
  "claude-agent",
  "langgraph",
  "openai-agents",
  "rivet",
  "vercel-ai",
]

export function readManifest(integration) {
  return JSON.parse(
    readFileSync(join(repositoryRoot, "packages", integration, "package.json"), "utf8"),
  )
}

/** An integration's frameworks as its tests name them, each at the start of the range that it is in. */
export function lowestVersions(integration) {
  const { peerDependencies, devDependencies } = readManifest(integration)
  const lowest = {}
  for (const [peer, ranges] of Object.entries(peerDependencies)) {
    for (const range of ranges.split(" || ")) {
      const [start, major] = range.match(/(\d+)\.\d+\.\d+/)
      const alias = Object.keys(devDependencies).find((name) =>
        devDependencies[name].startsWith(name === peer ? `${major}.` : `npm:${peer}@${major}.`),
      )
      if (!alias) throw new Error(`No test of ${integration} runs on ${peer} ${range}.`)
      lowest[alias] = alias === peer ? start : `npm:${peer}@${start}`
    }
  }
  return lowest
}
