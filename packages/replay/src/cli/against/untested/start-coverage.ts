import type { Profiler } from "node:inspector"
import { fileURLToPath } from "node:url"
import { IN_A_PACKAGE } from "../../package-files"

export interface ScriptCoverage {
  file: string
  /** The text that V8 ran, which is a compiler's output where one was used. */
  source: string
  /** Offsets into `source`. A later range lies inside or after an earlier one, and overrides it. */
  ranges: Profiler.CoverageRange[]
}

/** Counts what runs from now on. Returns the function that reads the counts, packages aside. */
export function startCoverage(): () => ScriptCoverage[] {
  const session = new (process.getBuiltinModule("node:inspector").Session)()
  session.connect()
  // A session in the same thread answers before `post` returns.
  function ask<Answer>(method: string, params?: object): Answer {
    let reply: { error: Error | null; answer: unknown } | undefined
    session.post(method, params, (error, answer) => {
      reply = { error, answer }
    })
    if (reply?.error) throw reply.error
    return reply?.answer as Answer
  }
  ask("Profiler.enable")
  ask("Profiler.startPreciseCoverage", { callCount: true, detailed: true })

  return () => {
    const { result } = ask<Profiler.TakePreciseCoverageReturnType>("Profiler.takePreciseCoverage")
    ask("Debugger.enable")
    const scripts = result
      .filter(({ url }) => url.startsWith("file:") && !IN_A_PACKAGE.test(url))
      .map(({ url, scriptId, functions }) => ({
        file: fileURLToPath(url),
        source: ask<{ scriptSource: string }>("Debugger.getScriptSource", { scriptId })
          .scriptSource,
        ranges: functions.flatMap(({ ranges }) => ranges),
      }))
    session.disconnect()
    return scripts
  }
}
