import { toPolicy } from "../capture/mock-policy"
import type { Effect, MockSetting } from "../types/span"
import type { StartSpanOptions, Tracer } from "../types/tracer"

/**
 * Which tools a replay answers from the recording: all, none, only the listed names, or a setting
 * for each name. In the last form, other tools take the `"*"` entry, or else are mocked. An effect
 * by itself holds for every tool.
 */
export type ToolMocking =
  boolean | Effect | readonly string[] | Readonly<Record<string, MockSetting>>

/** The options that every framework integration takes. */
export interface IntegrationOptions {
  /** Defaults to true. */
  mockToolsOnReplay?: ToolMocking
  /** Defaults to false, so that a replay shows what the model makes of the changed code. */
  mockModelsOnReplay?: MockSetting
}

/**
 * An integration sets this in the environment of a child process that makes its model calls, which
 * a replay then lets start.
 */
export const MODEL_PROCESS_VARIABLE = "BITFAB_MODEL_PROCESS"

/** What one handler or integration was made with. */
export interface IntegrationScope {
  tracer: Tracer
  traceFunctionKey: string
  options: IntegrationOptions
}

/** The `mockOnReplay` of one tool. One that a list leaves out runs, but may not use the network. */
export function toolPolicy(
  mocking: ToolMocking | undefined,
  name: string,
): MockSetting | undefined {
  if (typeof mocking !== "object" || mocking === null) return mocking ?? true
  if (Array.isArray(mocking)) return mocking.includes(name) || undefined
  const byName = mocking as Record<string, MockSetting | undefined>
  return (Object.hasOwn(byName, name) ? byName[name] : undefined) ?? byName["*"] ?? true
}

/**
 * The setting for tools that run outside this process, where no guard can see what they do. Leaving
 * one off a list of the tools to mock is not asking for it to run.
 */
export function namedOnly(mocking: ToolMocking | undefined): ToolMocking | undefined {
  return Array.isArray(mocking) ? true : mocking
}

/**
 * The `mockOnReplay` of a tool that only hands work to another agent, whose own tools a replay
 * answers. It runs, unless it is named.
 */
export function delegationPolicy(
  mocking: ToolMocking | undefined,
  name: string,
): MockSetting | undefined {
  const isNamed = Array.isArray(mocking)
    ? mocking.includes(name)
    : Object.hasOwn(Object(mocking), name)
  return isNamed ? toolPolicy(mocking, name) : "pure"
}

/** The `mockOnReplay` of a model call. `freshKeys` hold ids that differ on every run. */
export function modelPolicy(
  mocking: MockSetting | undefined,
  freshKeys: readonly string[] = [],
): MockSetting | undefined {
  // False would also open the network to everything beneath the call.
  if (!mocking) return undefined
  const policy = toPolicy(mocking)
  return { ...policy, ignore: [...freshKeys, ...(policy.ignore ?? [])] }
}

/**
 * Span options for a tool that a handler sees coming but cannot answer. Start the span with them
 * and `await span.intercept()`: in a replay that throws, unless the tool may run live.
 * `entryPoint` names what makes the tool mockable, as in "handler.wrapTools(tools)".
 */
export function observedToolOptions(
  name: string,
  mocking: ToolMocking | undefined,
  entryPoint: string,
): StartSpanOptions & { name: string; unanswerable: string } {
  return {
    name,
    type: "function",
    mockOnReplay: toolPolicy(mocking, name),
    tool: {},
    unanswerable:
      `Use ${entryPoint} to answer it from the recording. If it only reads, let it run with ` +
      `mockToolsOnReplay: { ${JSON.stringify(name)}: "read" } on the handler.`,
  }
}

/** As `observedToolOptions`, for a model call. It is stopped only where a replay would mock it. */
export function observedModelOptions(
  name: string,
  mocking: MockSetting | undefined,
  entryPoint: string,
): ReturnType<typeof observedToolOptions> {
  return {
    name,
    type: "llm",
    mockOnReplay: mocking,
    unanswerable:
      `Use ${entryPoint} to answer it from the recording. ` +
      "To call the model for real, set mockModelsOnReplay: false on the handler.",
  }
}
