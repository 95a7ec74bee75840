import {
  fieldAt,
  hasInterceptor,
  MODEL_PROCESS_VARIABLE,
  overrideMethods,
  stopUnlessLive,
  textAt,
} from "@bitfab/core/integration"
import { guardResume } from "./resume"
import type { Scope } from "./scope"

const BARE =
  "In bare mode the executable calls no hook, so a replay could not stop its tools. Replay " +
  "without --bare and CLAUDE_CODE_SIMPLE, or set mockModelsOnReplay."

/**
 * Adapts a query's options to the replay, if there is one. Options that are made ahead of it, as a
 * module loads, can still mark the executable's environment, which is read as the query starts.
 */
export function forReplay<TOptions extends object>(scope: Scope, options: TOptions): TOptions {
  if (hasInterceptor()) return replayOptions(scope, options)
  const given = { ...options }
  return Object.defineProperty(options, "env", {
    enumerable: true,
    configurable: true,
    get: () => fieldAt(hasInterceptor() ? replayOptions(scope, given) : given, "env"),
    set: (env) => Object.assign(given, { env }),
  })
}

/** The options with which a replay starts the executable. It throws if that would not be safe. */
function replayOptions<TOptions>(scope: Scope, options: TOptions): TOptions {
  if (isBare(options)) {
    const mockOnReplay = scope.options.mockToolsOnReplay !== false
    stopUnlessLive(scope.traceFunctionKey, { name: "bare mode", mockOnReplay, unanswerable: BARE })
  }
  const store = fieldAt(options, "sessionStore") as object | undefined
  return {
    ...guardResume(scope, options),
    env: { ...environmentOf(options), [MODEL_PROCESS_VARIABLE]: "1" },
    // The original has taken a fixed id.
    ...(textAt(options, "sessionId") && { sessionId: crypto.randomUUID() }),
    ...(store && { sessionStore: overrideMethods(store, { append: async () => {} }) }),
  }
}

function environmentOf(options: unknown): object {
  return fieldAt(options, "env") ?? process.env
}

function isBare(options: unknown): boolean {
  const environments = [environmentOf(options), fieldAt(options, "settings", "env")]
  return (
    fieldAt(options, "extraArgs", "bare") !== undefined ||
    environments.some((env) =>
      /^(1|true|yes|on)$/i.test(textAt(env, "CLAUDE_CODE_SIMPLE")?.trim() ?? ""),
    )
  )
}
