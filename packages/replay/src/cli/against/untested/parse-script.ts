import { type Program, parse, type Token } from "acorn"
import type { CoveredScript } from "./merged-coverage"

export interface ParsedScript extends CoveredScript {
  program: Program
  tokens: Token[]
}

/** V8 does not say whether a script was a module. Undefined if its syntax is newer than acorn. */
export function parseScript(script: CoveredScript): ParsedScript | undefined {
  for (const sourceType of ["module", "commonjs"] as const) {
    const tokens: Token[] = []
    try {
      const options = { ecmaVersion: "latest", locations: true, onToken: tokens } as const
      return { ...script, program: parse(script.source, { ...options, sourceType }), tokens }
    } catch {
      // It may be of the other type.
    }
  }
  return undefined
}
