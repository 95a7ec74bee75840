import type { ChildProcess } from "node:child_process"
import { MODEL_PROCESS_VARIABLE } from "@bitfab/core/integration"
import { isCalledByCompiler } from "./call-site"
import type { Patches } from "./patches"
import { judgeProcess } from "./policy"
import type { SocketGuard } from "./socket-guard"
import type { CurrentRules } from "./types"

/** What every function of `child_process` makes of its arguments. `args` starts with the program. */
interface Spawn {
  file: string
  args?: string[]
  envPairs?: string[]
}

const NO_SUCH_PROGRAM = "/blocked-by-bitfab-replay/program"

function commandOf({ file, args = [] }: Spawn): string[] {
  return [file, ...args.slice(1)]
}

/** Whether an integration has marked this as the process that makes its model calls. */
function callsModel({ envPairs = [] }: Spawn): boolean {
  return envPairs.includes(`${MODEL_PROCESS_VARIABLE}=1`)
}

/** Makes a child that is about to fail to start report `error`, to whoever listens. */
function failWith(child: ChildProcess, error: Error): void {
  const { emit } = child
  child.on("error", () => {})
  child.emit = (event: string, ...args: unknown[]): boolean =>
    Reflect.apply(emit, child, event === "error" ? [event, error] : [event, ...args])
  // It has no process id, and a signal to process 0 would go to our whole group.
  child.kill = () => false
}

/** The result of a synchronous start that failed with `error`. */
function failedResult(error: Error): object {
  return {
    status: null,
    signal: null,
    output: null,
    pid: 0,
    // Node reads an error number here, and stores the error that it makes from it.
    get error(): unknown {
      return -1
    },
    set error(_) {
      Object.defineProperty(this, "error", { value: error, writable: true })
    },
  }
}

/** Judges each child process, beneath the functions of `child_process` that an app may already hold. */
export function guardProcesses(
  patches: Patches,
  current: CurrentRules,
  sockets: SocketGuard,
): void {
  function judge(spawn: Spawn): Error | undefined {
    const rules = current()
    return rules && !isCalledByCompiler()
      ? judgeProcess(rules, commandOf(spawn), callsModel(spawn))
      : undefined
  }

  const { prototype } = process.getBuiltinModule("node:child_process").ChildProcess
  patches.wrap(prototype, "spawn", (child: ChildProcess, [spawn]: [Spawn], proceed) => {
    const error = judge(spawn)
    if (error) failWith(child, error)
    // A program that is missing gives the streams, events and callbacks of an ordinary failure.
    const result = proceed(error && [{ ...spawn, file: NO_SUCH_PROGRAM }])
    // A process that stays, such as an MCP server, does real work for each message that it is sent.
    const judgedElsewhere = Boolean(error) || callsModel(spawn)
    for (const pipe of child.stdio ?? []) {
      if (pipe) Object.assign(sockets.stateOf(pipe), { command: commandOf(spawn), judgedElsewhere })
    }
    return result
  })

  // This is all that `spawnSync`, `execSync` and `execFileSync` share.
  const binding = (process as unknown as { binding(name: string): object }).binding("spawn_sync")
  patches.wrap(binding, "spawn", (_, [spawn]: [Spawn], proceed) => {
    const error = judge(spawn)
    return error ? failedResult(error) : proceed()
  })
}
