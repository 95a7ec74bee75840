import { type Token, tokTypes } from "acorn"
import { simple } from "acorn-walk"
import { getOrCreate } from "../../../get-or-create"
import type { HiddenFunction } from "./hidden-functions"
import { TRANSFORM_PREFIX } from "./labels"
import type { ParsedScript } from "./parse-script"
import type { SourceMap } from "./source-map"

/** A stretch of one source file that never ran. Its lines may hold comments and types too. */
export interface UnrunStretch {
  firstLine: number
  lastLine: number
  /** The lines on which code never ran. */
  codeLines: Set<number>
  /** The mocked calls that kept it from running. */
  behind: string[]
}

const { braceL, braceR, parenL, parenR, bracketR, semi, comma, eof } = tokTypes
/** V8 counts what follows a `return` as never run, though that may be only a closing brace. */
const PUNCTUATION = new Set([braceL, braceR, parenL, parenR, bracketR, semi, comma, eof])

/** How the check starts that `--transform` puts in each function. It is not the user's code. */
const TRANSFORM_CHECK = `typeof ${TRANSFORM_PREFIX}`

/** Each unbroken run of tokens that never ran. */
function unrunTokens(script: ParsedScript): Token[][] {
  const ran = script.ran.slice()
  simple(script.program, {
    IfStatement({ test, start, end }) {
      if (ran[start] && script.source.startsWith(TRANSFORM_CHECK, test.start))
        ran.fill(1, start, end)
    },
  })
  const runs: Token[][] = [[]]
  for (const token of script.tokens) {
    if (!ran[token.start]) runs.at(-1)?.push(token)
    else if (runs.at(-1)?.length) runs.push([])
  }
  return runs
}

/** A method's name is inside what V8 counts as the function, and before what acorn does. */
function splitByFunction(
  run: Token[],
  hidden: HiddenFunction[],
): Map<HiddenFunction | undefined, Token[]> {
  const parts = new Map<HiddenFunction | undefined, Token[]>()
  const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0]
  const nearby = hidden.filter((each) => each.start < end && each.end > start)
  for (const token of run) {
    const owner = nearby.find((each) => each.start <= token.start && token.start < each.end)
    getOrCreate(parts, owner, () => []).push(token)
  }
  return parts
}

function toStretches(tokens: Token[], map: SourceMap, behind: string[]): Map<string, UnrunStretch> {
  const byFile = new Map<string, UnrunStretch>()
  for (const { type, loc, start: offset } of tokens) {
    const { start, end } = loc as NonNullable<Token["loc"]>
    const place = map.find({ ...start, offset })
    // A compiler's own helpers have no mapping. Nor has the text of a template, which spans lines.
    if (!place || !(place.isExact || type === tokTypes.template)) continue
    const lastLine = place.line + end.line - start.line
    const stretch = getOrCreate(byFile, place.file, () => ({
      firstLine: place.line,
      lastLine,
      codeLines: new Set<number>(),
      behind,
    }))
    stretch.firstLine = Math.min(stretch.firstLine, place.line)
    stretch.lastLine = Math.max(stretch.lastLine, lastLine)
    if (PUNCTUATION.has(type)) continue
    for (let line = place.line; line <= lastLine; line++) stretch.codeLines.add(line)
  }
  return byFile
}

/** What never ran in a script, for each source file that it was made from. */
export function unrunStretches(
  script: ParsedScript,
  map: SourceMap,
  hidden: HiddenFunction[],
): Map<string, UnrunStretch[]> {
  const byFile = new Map(map.files.map((file): [string, UnrunStretch[]] => [file, []]))
  for (const run of unrunTokens(script)) {
    for (const [owner, tokens] of splitByFunction(run, hidden)) {
      for (const [file, stretch] of toStretches(tokens, map, [...(owner?.behind ?? [])])) {
        if (stretch.codeLines.size > 0) byFile.get(file)?.push(stretch)
      }
    }
  }
  return byFile
}
