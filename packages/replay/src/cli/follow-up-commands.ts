import { type Flags, hasBase, SELECTION_FLAGS } from "./flags"
import { hasControls, showControls } from "./report/text"

/** What decides how one trace runs, as opposed to which traces do. */
const BEHAVIOUR_FLAGS = [
  "--params",
  "--param",
  "--transform",
  "--mock",
  "--mock-match",
  "--mock-ignore",
  "--reuse-models",
  "--allow",
  "--network",
  "--clock",
  "--no-isolate",
  "--conversations",
  "--attempts",
  "--item-timeout",
  "--db-branch",
  "--no-db-branch",
  "--against",
  "--against-dir",
  "--max-attempts",
]

/** One word for a POSIX shell. A control character takes `$'…'`, so that the command is one line. */
export function shellQuote(word: string): string {
  if (/^[\w@%+:,./-][\w@%+:,./=-]*$/.test(word)) return word
  if (!hasControls(word)) return `'${word.replaceAll("'", `'\\''`)}'`
  const asBytes = (character: string): string =>
    Buffer.from(character).toString("hex").replace(/../g, "\\x$&")
  return `$'${showControls(word.replace(/['\\]/g, "\\$&"), asBytes)}'`
}

function command(flags: Flags, keeps: (name: string) => boolean, added: string[]): string {
  const kept = flags.given
    .filter(({ name }) => name !== "--registry" && keeps(name))
    .flatMap(({ name, value }) => (value === undefined ? [name] : [name, value]))
  const words = ["--registry", flags.registry, flags.pipeline ?? "", ...kept, ...added]
  return `npx --no-install bitfab-replay ${words.map(shellQuote).join(" ")}`
}

/** A shard is picked up by the very command that started it. */
export function resumeCommand(flags: Flags, experimentId: string): string {
  if (flags.shard) return command(flags, () => true, [])
  const dropped = [...SELECTION_FLAGS, "--resume", "--force"]
  return command(flags, (name) => !dropped.includes(name), ["--resume", experimentId])
}

/** Naming a trace leaves its dataset behind, so a stored grader has to be named too. */
export function rerunCommand(flags: Flags, traceId: string, graderIds: string[]): string {
  const graders = graderIds.length > 0 ? ["--grader-ids", graderIds.join(",")] : []
  const gate = hasBase(flags) ? "confirmed" : "strict"
  const added = ["--trace-ids", traceId, ...graders, "--gate", gate]
  return command(flags, (name) => BEHAVIOUR_FLAGS.includes(name), added)
}
