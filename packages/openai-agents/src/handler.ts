import type { IntegrationOptions, Tracer, UserValue } from "@bitfab/core"
import {
  activeSpan,
  type CallOutcome,
  checkOptions,
  checkSettings,
  fieldAt,
  isWithinRun,
  listAt,
  parseIfJson,
  pickFields,
  refuseState,
  textAt,
  traceAgent,
} from "@bitfab/core/integration"
import { loadAgents } from "./load"
import { watchModels } from "./models"
import { INSTRUMENTATION, type Scope, wrappedRuns } from "./scope"
import { sessionFor } from "./sessions"
import type { OpenAIRunOptions, OpenAIRunResult, OpenAIStreamedRunResult } from "./types"
import { watchRunners } from "./watch-runners"

/** These change what a run does, and a replay needs them again. */
const UNRECORDED_OPTIONS = ["context", "conversationId", "previousResponseId"]
const MOCK_OPTIONS = ["mockOnReplay", "mockToolsOnReplay", "mockModelsOnReplay"]

const UNWATCHED_RUNNER =
  "This runner does not announce its tool calls, so a replay could not stop them. Pass a Runner " +
  "from @openai/agents as options.runner."

const UNKNOWN_AGENT =
  "This version of @openai/agents does not show which agent a resumed run is at, so a replay " +
  "could not guard its model calls. Use a version that Bitfab's manual lists."

/** Runs agents as replayable traces, whose tools a replay answers from the recording. */
export class BitfabOpenAIAgentHandler {
  readonly #scope: Scope

  constructor(tracer: Tracer, traceFunctionKey: string, options: IntegrationOptions = {}) {
    checkOptions("The OpenAI Agents handler", options)
    this.#scope = { tracer, traceFunctionKey, options }
  }

  /** Use it in place of the SDK's `run`. It returns the SDK's own result. */
  wrapRun<TResult = OpenAIStreamedRunResult>(
    agent: { name: string },
    input: unknown,
    options: OpenAIRunOptions & { stream: true },
  ): Promise<TResult>
  wrapRun<TResult = OpenAIRunResult>(
    agent: { name: string },
    input: unknown,
    options?: OpenAIRunOptions,
  ): Promise<TResult>
  async wrapRun(
    agent: { name: string },
    input: unknown,
    { runner: given, ...runOptions }: OpenAIRunOptions = {},
  ): Promise<unknown> {
    const scope = this.#scope
    // The other options are the SDK's own.
    checkOptions("wrapRun", pickFields(runOptions, MOCK_OPTIONS), [])
    const runner = given ?? (await defaultRunner())
    return traceAgent<UserValue>(scope.tracer, scope.traceFunctionKey, {
      name: agent.name,
      input: [input],
      instrumentation: INSTRUMENTATION,
      async run(span) {
        if (!span.recording) return runner.run(agent, input, runOptions)
        wrappedRuns.set(activeSpan() ?? span, scope)
        if (typeof runner.emit === "function") watchRunners(runnerPrototype(runner))
        else refuseState(scope, "runner", UNWATCHED_RUNNER)
        checkSettings(scope, pickFields(runOptions, UNRECORDED_OPTIONS))
        const session = await sessionFor(scope, runOptions.session)
        const revived = await reviveInput(agent, input)
        // A resumed run does not announce its agent again, and only a private field names it.
        const isResumed = typeof revived !== "string" && !Array.isArray(revived)
        const first = isResumed ? fieldAt(revived, "_currentAgent") : agent
        if (!first) refuseState(scope, "runner", UNKNOWN_AGENT)
        watchModels(runner, first ?? agent)
        return runner.run(agent, revived, { ...runOptions, session })
      },
      record: recordResult,
      tap(result, call) {
        if (!runOptions.stream) return undefined
        call.endAfter(result.completed, () => recordResult(result))
        return result
      },
    })
  }
}

let sharedRunner: UserValue

/** A runner like the default one of the SDK's `run`, which the SDK does not export. */
async function defaultRunner(): Promise<UserValue> {
  const { Runner } = await loadAgents()
  sharedRunner ??= new Runner()
  return sharedRunner
}

/** Agents that run as tools get a plain `Runner`, even when the user's is of a subclass. */
function runnerPrototype(instance: object): object {
  let base: object = instance
  for (let next = instance; next; next = Object.getPrototypeOf(next)) {
    if (Object.hasOwn(next, "run")) base = next
  }
  return base
}

/** A run that was resumed has its `RunState` as input, which is recorded as JSON. */
async function reviveInput(agent: unknown, input: unknown): Promise<unknown> {
  if (!isWithinRun() || textAt(input, "$schemaVersion") === undefined) return input
  const { RunState } = await loadAgents()
  return RunState.fromString(agent, JSON.stringify(input))
}

/** A run that waits for approval has paused, and not failed. */
function recordResult(result: UserValue): CallOutcome {
  const interruptions = listAt(result, "interruptions").map((item) => ({
    name: textAt(item, "name"),
    arguments: parseIfJson(fieldAt(item, "arguments")),
  }))
  if (interruptions.length > 0) return { output: { interruptions } }
  // Reading the output of a run that was cut short logs a warning.
  return { output: result.cancelled ? undefined : result.finalOutput }
}
