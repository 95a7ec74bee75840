// Runs tsdown on each folder that is named. One process loads TypeScript once for all of them.
import { resolve } from "node:path"
import { parseArgs } from "node:util"
import { build } from "tsdown"

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "no-types": { type: "boolean" } },
})
for (const cwd of positionals.map((folder) => resolve(folder))) {
  process.chdir(cwd)
  await build({
    cwd,
    logLevel: "warn",
    checks: { pluginTimings: false },
    ...(values["no-types"] && { dts: false }),
  })
}
