import type { CodeChangeFile } from "@bitfab/api"
import { excludedKind, isNamedAsCode, LOADER_PATHSPECS } from "./file-kind"
import { asLines, type Git } from "./git"
import type { LeftOut, Reason } from "./left-out"
import { findLocalSecrets, hasSecretName } from "./secret-files"

const MAX_FILES = 60
const MAX_FILE_BYTES = 500_000
const MAX_TOTAL_BYTES = 2_000_000
/** Searching the source takes longer with each name, and a folder of output can hold thousands. */
const MAX_SEARCHED_NAMES = 200

/** One side of a change. `blob` is undefined where the file does not exist. */
interface Side {
  path: string
  blob: string | undefined
  /** Neither a symbolic link nor a submodule. */
  plain: boolean
}
type Change = [before: Side, after: Side]

function side(path: string, mode: string, blob: string): Side {
  const exists = !/^0+$/.test(mode)
  return { path, blob: exists ? blob : undefined, plain: !exists || mode.startsWith("100") }
}

async function listChanges(git: Git, from: string, to: string): Promise<Change[]> {
  const fields = (await git.fields(["diff-tree", "-r", "-z", "-M", from, to])).values()
  const changes: Change[] = []
  for (const header of fields) {
    const [oldMode = "", newMode = "", oldBlob = "", newBlob = "", status] = header
      .slice(1)
      .split(" ")
    const oldPath = fields.next().value as string
    const newPath = status?.startsWith("R") ? (fields.next().value as string) : oldPath
    changes.push([side(oldPath, oldMode, oldBlob), side(newPath, newMode, newBlob)])
  }
  return changes
}

/** `--no-index` also finds the files that are tracked although a rule ignores them. */
async function ignoredPaths(git: Git, sides: Side[]): Promise<Set<string>> {
  // The leading "./" keeps a name that starts with a colon from being read as a pathspec.
  const input = sides.map(({ path }) => `./${path}\0`).join("")
  const ignored = await git.fields(["check-ignore", "--no-index", "-z", "--stdin"], { input })
  return new Set(ignored.map((path) => path.replace(/^\.\//, "")))
}

async function blobSizes(git: Git, sides: Side[]): Promise<Map<string | undefined, number>> {
  const blobs = sides.flatMap(({ blob }) => blob ?? [])
  const input = asLines(blobs)
  const sizes = await git.lines(["cat-file", "--batch-check=%(objectsize)"], { input })
  return new Map(blobs.map((blob, index) => [blob, Number(sizes[index])]))
}

/** The contents of these sides by blob. Binary files are left out. */
async function readTexts(git: Git, sides: Side[]): Promise<Map<string | undefined, string>> {
  const { isUtf8 } = process.getBuiltinModule("node:buffer")
  const texts = new Map<string | undefined, string>([[undefined, ""]])
  for (const [blob, bytes] of await git.blobs(sides.flatMap(({ blob }) => blob ?? []))) {
    if (!bytes.includes(0) && isUtf8(bytes)) texts.set(blob, bytes.toString())
  }
  return texts
}

/** Those of `paths` whose file name is written in a source file of `tree`, as when it is loaded. */
async function namedInSource(git: Git, tree: string, paths: string[]): Promise<Set<string>> {
  const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1)
  // A name with no extension is an ordinary word, and git reads one pattern from each line.
  const names = paths.map(nameOf).filter((name) => /^[^\n]+\.\w+$/.test(name))
  if (names.length === 0) return new Set()
  const search = [
    "grep",
    "-I",
    "-h",
    "-o",
    "-w",
    "-F",
    "--no-color",
    "--no-line-number",
    "--no-column",
    "-f",
    "-",
  ]
  const input = asLines(names)
  const found = new Set(await git.lines([...search, tree, "--", ...LOADER_PATHSPECS], { input }))
  return new Set(paths.filter((path) => found.has(nameOf(path))))
}

/** Tells whether a change is to code, to a file that git tracks, or to one that the code loads. */
async function underTest(
  git: Git,
  tree: string,
  changes: Change[],
): Promise<(change: Change) => boolean> {
  const tracked = new Set(await git.fields(["ls-files", "-z", "--cached"]))
  const isKept = ([before, { path }]: Change): boolean =>
    before.blob !== undefined || tracked.has(path) || isNamedAsCode(path)
  const others = changes.filter((change) => !isKept(change)).map(([, { path }]) => path)
  const loaded = await namedInSource(git, tree, others.slice(0, MAX_SEARCHED_NAMES))
  return (change) => isKept(change) || loaded.has(change[1].path)
}

/**
 * The source, prompts and configuration that differ between two trees, with their credentials
 * masked, and the changed files that were left out.
 */
export async function diffFiles(
  git: Git,
  from: string,
  to: string,
): Promise<{ files: CodeChangeFile[]; leftOut: LeftOut[] }> {
  const changes = await listChanges(git, from, to)
  const files: CodeChangeFile[] = []
  const leftOut: LeftOut[] = []
  if (changes.length === 0) return { files, leftOut }
  const [ignored, sizes, secrets, isUnderTest] = await Promise.all([
    ignoredPaths(git, changes.flat()),
    blobSizes(git, changes.flat()),
    findLocalSecrets(git),
    underTest(git, to, changes),
  ])
  const sizeOf = ({ blob }: Side): number => sizes.get(blob) ?? 0
  let bytesLeft = MAX_TOTAL_BYTES

  const reasonBeforeReading = (change: Change): Reason | undefined => {
    if (change.some(({ path }) => hasSecretName(path))) return "credentials"
    if (change.some(({ path }) => ignored.has(path))) return "ignored"
    if (change.some(({ plain }) => !plain)) return "notText"
    const [before, after] = change.map(sizeOf) as [number, number]
    const fits = Math.max(before, after) <= MAX_FILE_BYTES && before + after <= bytesLeft
    return fits && files.length < MAX_FILES ? undefined : "overLimit"
  }
  const reasonInContents = (change: Change, texts: (string | undefined)[]): Reason | undefined => {
    for (const [index, { path, blob }] of change.entries()) {
      const text = texts[index]
      if (text === undefined) return "notText"
      if (blob === undefined) continue
      const kind = secrets.isCopy(text) ? "credentials" : excludedKind(path, text)
      if (kind) return kind
    }
    return isUnderTest(change) ? undefined : "unused"
  }
  const passes = (change: Change, reason: Reason | undefined): boolean => {
    if (reason) leftOut.push({ path: change[1].path, reason })
    return !reason
  }

  for (let start = 0; start < changes.length; start += MAX_FILES) {
    const group = changes
      .slice(start, start + MAX_FILES)
      .filter((change) => passes(change, reasonBeforeReading(change)))
    if (group.length === 0) continue
    const read = await readTexts(git, group.flat())
    for (const change of group) {
      const texts = change.map(({ blob }) => read.get(blob))
      // The limits are checked again, since the group's earlier files have used some of them.
      if (!passes(change, reasonBeforeReading(change) ?? reasonInContents(change, texts))) continue
      const [before, after] = (texts as string[]).map(secrets.mask) as [string, string]
      files.push({ path: change[1].path, before, after })
      bytesLeft -= sizeOf(change[0]) + sizeOf(change[1])
    }
  }
  return { files, leftOut }
}
