import { availableParallelism, cpus } from "node:os"
import { parseArgs } from "node:util"
import type { Suite } from "./harness/suite"

const SUITES: Record<string, () => Promise<{ run: Suite }>> = {
  tracing: () => import("./tracing/cost"),
  "tracing-wide": () => import("./tracing/wide"),
  "tracing-footprint": () => import("./tracing/footprint"),
  "tracing-delivery": () => import("./tracing/delivery"),
  "long-runs": () => import("./long-runs/suite"),
  server: () => import("./server/suite"),
  "live-rules": () => import("./server/live-rules"),
  disk: () => import("./server/disk"),
  search: () => import("./server/search"),
  production: () => import("./server/production"),
  experiments: () => import("./server/experiments"),
  features: () => import("./features/suite"),
  sizing: () => import("./server/sizing"),
  limits: () => import("./server/limits"),
  commands: () => import("./commands/suite"),
  install: () => import("./install/suite"),
  web: () => import("./web/page-load"),
  import: () => import("./import/suite"),
  replay: () => import("./replay/suite"),
  isolation: () => import("./isolation/suite"),
  "db-branches": () => import("./db-branches/suite"),
  integrations: () => import("./integrations/suite"),
  transform: () => import("./transform/suite"),
}

/** These take a few minutes together. The others take longer, or need PostgreSQL or Chromium. */
const DEFAULT_SUITES = ["tracing", "tracing-footprint", "tracing-delivery"]

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean", default: false },
    spans: { type: "string" },
    against: { type: "string" },
    part: { type: "string", multiple: true },
    postgres: { type: "boolean" },
  },
})
const asked = positionals.length > 0 ? positionals : DEFAULT_SUITES
const names = asked.includes("all") ? Object.keys(SUITES) : asked
const unknown = names.filter((name) => !Object.hasOwn(SUITES, name))
if (unknown.length > 0) {
  console.error(`No suite is named ${unknown.join(", ")}.`)
  console.error(
    `Usage: npm run bench -- [--quick] [--spans N] [--against COMMIT] [--part NAME] [--postgres] [all|${Object.keys(SUITES).join("|")}]...`,
  )
  process.exit(2)
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`)
for (const name of names) {
  const suite = await SUITES[name]?.()
  await suite?.run({ ...values, spans: values.spans ? Number(values.spans) : undefined })
}
if (positionals.length === 0) {
  const others = Object.keys(SUITES).filter((name) => !names.includes(name))
  console.log(`\nNot run: ${others.join(", ")}. Name them, or run \`npm run bench -- all\`.`)
}
