import { extname } from "node:path"
import { type Loader, transform } from "esbuild"
import type { Git } from "../../../provenance/git"
import type { ChangedFile } from "../changed-files"

export interface ChangedLines {
  has(line: number): boolean
  /** The lines after which code was removed, with nothing in its place. */
  removedAfter: number[]
}

const HUNK_HEADER = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@.*$/m
const REMOVED_CODE = /^-[ \t]*(?!\/\/|\/\*|\*)\S/m
/** The user's settings must not change what the diff looks like. */
const PLAIN_DIFF = [
  "--text",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--inter-hunk-context=0",
]

export async function changedLines(
  git: Git,
  { before, after }: ChangedFile,
): Promise<ChangedLines> {
  if (!before) return { has: () => true, removedAfter: [] }
  const args = ["diff", ...PLAIN_DIFF, "--unified=0", before, after as string]
  const diff = await git.line(args, { env: { GIT_DIFF_OPTS: undefined } })
  const [, ...parts] = diff?.split(HUNK_HEADER) ?? []
  const added = new Set<number>()
  const removedAfter: number[] = []
  for (let at = 0; at < parts.length; at += 3) {
    const [first, count] = [Number(parts[at]), Number(parts[at + 1] ?? 1)]
    for (let line = first; line < first + count; line++) added.add(line)
    if (count === 0 && REMOVED_CODE.test(parts[at + 2] ?? "")) removedAfter.push(first)
  }
  return { has: (line) => added.has(line), removedAfter }
}

function compile(path: string, source = ""): Promise<string> {
  const loader: Loader = /^\.[cm]?ts$/.test(extname(path)) ? "ts" : "tsx"
  return transform(source, { loader, minifyWhitespace: true, legalComments: "none" }).then(
    ({ code }) => code.replace(/^export\{\};\n$/, ""),
    () => source,
  )
}

/** Those of `files` in which more than comments, types and spacing changed. */
export async function withChangedCode(git: Git, files: ChangedFile[]): Promise<ChangedFile[]> {
  const blobs = await git.blobs(
    files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
  )
  const changed = files.map(async (file) => {
    const [before, after] = await Promise.all(
      [file.before, file.after].map((id) => compile(file.path, id && blobs.get(id)?.toString())),
    )
    return before === after ? [] : [file]
  })
  return (await Promise.all(changed)).flat()
}
