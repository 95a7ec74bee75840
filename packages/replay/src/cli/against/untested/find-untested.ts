import { join } from "node:path"
import { getOrCreate } from "../../../get-or-create"
import { Git } from "../../../provenance/git"
import type { Base } from "../base"
import { type ChangedFile, changedFiles } from "../changed-files"
import { SCRIPT } from "../own-code"
import { type ChangedLines, changedLines, withChangedCode } from "./changed-lines"
import { hiddenFunctions } from "./hidden-functions"
import type { MergedCoverage } from "./merged-coverage"
import { parseScript } from "./parse-script"
import { readSourceMap } from "./source-map"
import { type UnrunStretch, unrunStretches } from "./unrun-lines"

export interface UntestedLines {
  path: string
  lines: number[]
  /** The mocked calls that kept them from running, where that is known. */
  behind: string[]
}

export interface Untested {
  neverRun: UntestedLines[]
  neverLoaded: string[]
}

const NOT_APP_CODE =
  /(?:^|\/)(?:tests?|e2e|__tests__|__mocks__|node_modules)\/|[.-](?:test|spec)\.\w+$|\.d\.[cm]?ts$/

/** For each source file that was loaded, what never ran in each script that was made from it. */
function stretchesByFile({ scripts, mocked }: MergedCoverage): Map<string, UnrunStretch[][]> {
  const parsed = scripts.flatMap((script) => parseScript(script) ?? [])
  const byFile = new Map<string, UnrunStretch[][]>()
  for (const [script, hidden] of hiddenFunctions(parsed, mocked)) {
    const map = readSourceMap(script.file, script.source)
    for (const [file, stretches] of unrunStretches(script, map, hidden)) {
      getOrCreate(byFile, file, () => []).push(stretches)
    }
  }
  // A built file was loaded too, though its lines are counted in its sources.
  for (const { file } of scripts) getOrCreate(byFile, file, () => [])
  return byFile
}

/** Code that was removed is shown as the line that now follows it. */
function changedAndUnrun(stretches: UnrunStretch[], changed: ChangedLines): Map<number, string[]> {
  const behindByLine = new Map<number, string[]>()
  for (const { firstLine, lastLine, codeLines, behind } of stretches) {
    const removals = changed.removedAfter.filter((line) => line >= firstLine && line < lastLine)
    for (const line of [...[...codeLines].filter(changed.has), ...removals.map((at) => at + 1)]) {
      behindByLine.set(line, [...new Set([...(behindByLine.get(line) ?? []), ...behind])].sort())
    }
  }
  return behindByLine
}

async function linesNeverRun(
  git: Git,
  file: ChangedFile,
  versions: UnrunStretch[][],
): Promise<UntestedLines[]> {
  const changed = await changedLines(git, file)
  const [first = [], ...others] = versions.map((stretches) => changedAndUnrun(stretches, changed))
  const groups = new Map<string, UntestedLines>()
  for (const [line, behind] of [...first].sort(([a], [b]) => a - b)) {
    if (!others.every((other) => other.has(line))) continue
    const newGroup = (): UntestedLines => ({ path: file.path, lines: [], behind })
    getOrCreate(groups, behind.join("\0"), newGroup).lines.push(line)
  }
  return [...groups.values()]
}

/** The changes from the base that none of the head's items ran. */
export async function findUntested(base: Base, coverage: MergedCoverage): Promise<Untested> {
  const git = new Git(base.headRoot)
  const loaded = stretchesByFile(coverage)
  const untested: Untested = { neverRun: [], neverLoaded: [] }
  const versionsOf = ({ path }: ChangedFile): UnrunStretch[][] | undefined =>
    loaded.get(join(base.headRoot, path))
  const scripts = (await changedFiles(base)).filter(
    (file) =>
      file.after && SCRIPT.test(file.path) && (versionsOf(file) || !NOT_APP_CODE.test(file.path)),
  )
  for (const file of await withChangedCode(git, scripts)) {
    const versions = versionsOf(file)
    if (versions) untested.neverRun.push(...(await linesNeverRun(git, file, versions)))
    else untested.neverLoaded.push(file.path)
  }
  return untested
}
