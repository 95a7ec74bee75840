import type { GateMode, ReplayShard } from "@bitfab/api"
import { Command, Option } from "commander"
import manifest from "../../package.json" with { type: "json" }
import type { MockMatch, MockStrategy, ReplayOptions } from "../types/options"
import { dollars, duration, list, nonEmpty, pair, shard, wholeNumber } from "./flag-values"

export interface Flags {
  registry: string
  pipeline: string | undefined
  /** Each flag as it was typed, under its main name, for the commands that repeat it. */
  given: { name: string; value?: string }[]
  transform?: boolean
  params?: string
  param?: [string, string][]
  limit?: number
  traceIds?: string[]
  datasetIds?: string[]
  onlyWithAssertions?: boolean
  conversations?: boolean
  attempts?: number
  dryRun?: boolean
  mock?: MockStrategy
  mockMatch?: MockMatch
  mockIgnore?: string[]
  reuseModels?: boolean
  allow?: string[]
  network?: "open"
  clock?: ReplayOptions["clock"]
  isolate: boolean
  maxCost?: number
  concurrency?: number
  /** In milliseconds, as is `gateTimeout`. */
  itemTimeout?: number
  dbBranch?: boolean
  resume?: string
  force?: boolean
  shard?: ReplayShard
  runId?: string
  name?: string
  notes?: string
  metadata?: [string, string][]
  experimentGroupId?: string
  codeChange?: string | false
  graderIds?: string[]
  skipAssertionJudging?: boolean
  baseline?: string
  against?: string
  againstDir?: string
  maxAttempts?: number
  gate?: GateMode
  gateTimeout?: number
  failOnError?: boolean
  progressPayloads?: boolean
  junit?: string
  markdown?: string
  seed?: string
  run?: boolean
  fromTrace?: string[]
}

/** What an experiment fixes when it starts. */
export const SELECTION_FLAGS = [
  "--limit",
  "--trace-ids",
  "--dataset-ids",
  "--only-with-assertions",
  "--conversations",
  "--attempts",
  "--grader-ids",
  "--dry-run",
]
const SEEDING_FLAGS = ["--registry", "--transform", "--seed", "--run", "--from-trace"]
const BASE_FLAGS = ["--against", "--against-dir"]
const NOT_WITH_A_BASE = ["--no-isolate", "--dry-run", "--baseline"]

const EXCLUDES = {
  "--against": ["--against-dir", ...NOT_WITH_A_BASE],
  "--against-dir": NOT_WITH_A_BASE,
  "--trace-ids": ["--dataset-ids"],
  "--network": ["--allow"],
  "--code-change": ["--no-code-change"],
  "--db-branch": ["--no-db-branch"],
  "--resume": [...SELECTION_FLAGS, "--shard"],
  "--dry-run": ["--gate", "--junit", "--markdown"],
  "--seed": ["--from-trace"],
}
const NEEDS = {
  "--max-attempts": BASE_FLAGS,
  "--gate confirmed": BASE_FLAGS,
  "--force": ["--resume"],
  "--shard": ["--run-id"],
  "--run-id": ["--shard"],
  "--run": ["--seed", "--from-trace"],
}

const EPILOGUE = `
Stdout carries only the result, as JSON. Everything else goes to stderr.

Exit codes:
  0         Finished, and the gate passed if there is one
  1         The gate found the code worse, or --fail-on-error found an error
  2         The gate could not tell, or the command failed
  130, 143  Stopped by SIGINT or SIGTERM

Example:
  bitfab-replay --registry scripts/replayRegistry.ts checkout --gate strict`

function choice(flags: string, description: string, choices: string[]): Option {
  return new Option(flags, description).choices(choices)
}

// biome-ignore format: one flag a line reads as the table that it is
function defineCommand(): Command {
  return new Command("bitfab-replay")
    .description("Replays recorded runs against your code, and reports what was fixed and what regressed.")
    .usage("--registry <file> <pipeline> [options]")
    .argument("[pipeline]", "an entry of the registry")
    .version(manifest.version)
    .requiredOption("--registry <file>", "the .ts or .js module that exports the registry", nonEmpty)
    .option("--params <file>", "a JSON object for the optionsFactory", nonEmpty)
    .option("--param <key=value>", "one such value, as JSON or text; repeatable", pair)
    .option("--transform", "discover the calls beneath withTrace")
    .optionsGroup("Selection:")
    .option("--limit <n>", "the newest n traces (default: 10), or the first n selected", wholeNumber(5000))
    .option("--trace-ids <a,b>", "these traces", list)
    .option("--dataset-id, --dataset-ids <a,b>", "the traces of these datasets", list)
    .option("--only-with-assertions", "only traces with an approved assertion")
    .option("--conversations", "their whole sessions, each turn from the state that the replay left")
    .option("--attempts <n>", "runs of each trace", wholeNumber(100))
    .option("--dry-run", "list each item's arguments and run nothing")
    .optionsGroup("Running:")
    .addOption(choice("--mock <strategy>", "which calls the recording answers", ["marked", "all", "none"]))
    .addOption(choice("--mock-match <by>", "how a call finds its recording", ["arguments", "order"]))
    .option("--mock-ignore <a,b>", "keys to leave out when arguments are compared", list)
    .option("--reuse-models", "answer a model call whose whole request was recorded")
    .option("--allow <host,host:port>", "hosts that an item may reach; repeatable", list)
    .addOption(choice("--network <mode>", "let an item reach anything", ["open"]))
    .addOption(choice("--clock <clock>", "the date that an item sees (default: recorded)", ["recorded", "live"]))
    .option("--no-isolate", "run the items in one process, not in one each")
    .option("--max-cost <dollars>", "start no item once live model calls have cost this much", dollars)
    .option("--max-concurrency, --concurrency <n>", "items at once (default: 10)", wholeNumber(10_000))
    .option("--item-timeout <seconds>", "fail an item that runs longer (default in its own process: 900)", duration(1))
    .option("--db-branch", "give each item a copy of the database as it was")
    .option("--no-db-branch", "do not, whatever the registry says")
    .option("--resume <experiment>", "run what a stopped experiment has left", nonEmpty)
    .option("--force", "resume though the code changed, or the run may be going")
    .option("--shard <i/n>", "run one part of an experiment, counting from 1", shard)
    .option("--run-id <id>", "the name that the shards of one run share", nonEmpty)
    .optionsGroup("Describing the experiment:")
    .option("--name <text>", "what is being tested")
    .option("--notes <text>", "conditions that git cannot show")
    .option("--metadata <key=value>", "a tag to find it by; repeatable", pair)
    .option("--experiment-group-id <uuid>", "the group to list it in", nonEmpty)
    .option("--code-change <file>", "JSON with { description, files }, in place of git's diff", nonEmpty)
    .option("--no-code-change", "upload no code")
    .optionsGroup("Judging:")
    .option("--grader-ids <a,b>", "graders to run besides the datasets'", list)
    .option("--skip-assertion-judging", "leave assertions unjudged")
    .option("--baseline <experiment>", "compare pass rates with this run, not the originals", nonEmpty)
    .option("--against <ref>", "also run the code at this git ref, to confirm each change", nonEmpty)
    .option("--against-dir <dir>", "the same, with a checkout that you have installed and built", nonEmpty)
    .option("--max-attempts <n>", "the most further pairs of runs for one trace", wholeNumber(40))
    .addOption(choice("--gate <mode>", "fail on any regression, a significant one, or one that the base confirms", ["strict", "significant", "confirmed"]))
    .option("--gate-timeout <seconds>", "how long to wait for verdicts and shards (default: 600, or 10 with no gate or report)", duration(0))
    .option("--fail-on-error", "exit 1 if an item errored")
    .option("--progress-payloads", "put each item's input, result and error in its progress line")
    .option("--junit <file>", "write a JUnit XML report", nonEmpty)
    .option("--markdown <file>", "write a Markdown report", nonEmpty)
    .optionsGroup("Seeding, in place of a replay:")
    .option("--cases, --seed <file>", "store the cases of a JSON, JSON Lines or CSV file", nonEmpty)
    .option("--run", "run each case, with nothing mocked, and record it")
    .option("--from-trace <a,b>", "record these traces again, with nothing mocked", list)
    .addHelpText("after", EPILOGUE)
    .showHelpAfterError("Run bitfab-replay --help to see the options.")
    .exitOverride()
}

function conflictIn(given: Flags["given"]): string | undefined {
  const names = given.map(({ name }) => name)
  const has = (flag: string): boolean =>
    given.some(({ name, value }) => flag === name || flag === `${name} ${value}`)
  for (const [name, excluded] of Object.entries(EXCLUDES)) {
    const other = has(name) && excluded.find(has)
    if (other) return `${name} cannot be combined with ${other}. Drop one of them.`
  }
  for (const [name, needed] of Object.entries(NEEDS)) {
    if (has(name) && !needed.some(has)) return `${name} needs ${needed.join(" or ")}.`
  }
  const seeding = ["--seed", "--from-trace"].find(has)
  const forReplay = seeding && names.find((name) => !SEEDING_FLAGS.includes(name))
  return forReplay && `${seeding} replays nothing, so ${forReplay} does not apply. Drop it.`
}

export function hasBase({ against, againstDir }: Flags): boolean {
  return (against ?? againstDir) !== undefined
}

/** Prints help or a complaint itself, and then throws a `CommanderError`. */
export function parseFlags(args: string[]): Flags {
  const command = defineCommand()
  const given: Flags["given"] = []
  for (const option of command.options) {
    command.on(`option:${option.name()}`, (value?: string) => {
      given.push({ name: `--${option.name()}`, value })
    })
  }
  command.parse(args, { from: "user" })
  const conflict = conflictIn(given)
  if (conflict) command.error(`error: ${conflict}`)
  return { ...command.opts<Flags>(), pipeline: command.args[0], given }
}
