import { LIBRARIES, type Library, type LibraryName, UNTRACED } from "../tracing/libraries"
import { buildAgent, spansOf } from "./agent"

export interface Job {
  library: LibraryName
  steps: number
  runs: number
}

export interface Report {
  spans: number
  cpuMsPerRun: number
}

const { library, steps, runs }: Job = JSON.parse(process.argv[2] ?? "")

async function cpuMsOf({ wrap, flush }: Library): Promise<number> {
  // A real step takes seconds, so no library can send two in one request.
  const agent = wrap("agent", buildAgent(wrap, flush))
  const before = process.cpuUsage()
  for (let run = 0; run < runs; run++) await agent(steps)
  await flush()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

const traced = await LIBRARIES[library].setUp({ gzip: false })
const untracedMs = await cpuMsOf(UNTRACED)
const cpuMsPerRun = ((await cpuMsOf(traced)) - untracedMs) / runs
const report: Report = { spans: runs * spansOf(steps), cpuMsPerRun }
// Last of all, since a library may print as the process ends.
process.on("exit", () => console.log(JSON.stringify(report)))
