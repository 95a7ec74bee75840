// Builds the product in a fresh clone: to be packed, with its types, or with --to-run, to be run in
// place. This starts before anything is installed, so it imports only Node's own modules.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, readdirSync, readFileSync } from "node:fs"

const isToRun = process.argv.includes("--to-run")
const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"))

// Where SQLite's driver has to be compiled, optimizing it takes longer than all the rest of the demo.
// A build without that is too slow for real data, so it is kept where no other install finds it.
const UNOPTIMIZED = { CFLAGS: "-O0", CXXFLAGS: "-O0" }
const KEPT_APART = "--config.side-effects-cache=false --config.virtual-store-dir=node_modules/.demo"
const pnpm = `npx -y ${packageManager} ${isToRun ? KEPT_APART : ""}`

async function run(command, settings = {}) {
  // npm prepares a git package with --force, which would make pnpm fetch every platform's binaries.
  const env = { ...process.env, npm_config_force: undefined, ...settings }
  const [code] = await once(spawn(command, { shell: true, stdio: "inherit", env }), "exit")
  if (code !== 0) throw new Error(`This failed: ${command}`)
}

function bundle(folders) {
  return run(`node apps/builder/src/bundle.js ${isToRun ? "--no-types" : ""} ${folders.join(" ")}`)
}

async function buildApps() {
  await run("npm run build --prefix apps/web -- --logLevel warn")
  await bundle(isToRun ? ["apps/server", "apps/example"] : ["apps/server"])
}

if (existsSync("node_modules/.bin/vitest") && existsSync("node_modules/.pnpm")) {
  // A contributor's checkout has everything, and would lose its tools to the smaller install.
  await run("npm run build")
} else {
  const projects = ["builder", "web...", "server...", isToRun ? "example..." : "sdk..."]
  const filters = projects.map((name) => `--filter-prod @bitfab/${name}`).join(" ")
  await run(
    `${pnpm} install --frozen-lockfile --prod --ignore-scripts --public-hoist-pattern @types/node ${filters}`,
  )
  await Promise.all([
    isToRun && run(`${pnpm} --filter @bitfab/server rebuild --pending`, UNOPTIMIZED),
    bundle(readdirSync("packages").map((name) => `packages/${name}`)),
    buildApps(),
  ])
}
