import { createHash } from "node:crypto"
import type { CodeChangeFile, Experiment, RouteOutput } from "@bitfab/api/contract"
import { diffLines } from "diff"
import { selectOwn } from "../base/db/own-rows"
import type { Scope } from "../base/scope"
import { getExperimentRow } from "./queries"

/** Diffing is quadratic in the lines changed, and it holds up every other request. */
const DIFF_BUDGET_MS = 2000

type Files = CodeChangeFile[] | null | undefined

function lineCount(text: string): number {
  return text.split("\n").length - (text === "" || text.endsWith("\n") ? 1 : 0)
}

/** A file that cannot be diffed by the deadline counts as rewritten whole. */
function changedLines({ before, after }: CodeChangeFile, deadline: number): [number, number] {
  const changes = before && after && diffLines(before, after, { timeout: deadline - Date.now() })
  if (!changes) return [lineCount(after), lineCount(before)]
  const count = (side: "added" | "removed"): number =>
    changes.reduce((sum, change) => sum + (change[side] ? change.count : 0), 0)
  return [count("added"), count("removed")]
}

export function codeChangeTotals(files: Files): Experiment["codeChangeTotals"] {
  if (!files?.length) return null
  const deadline = Date.now() + DIFF_BUDGET_MS
  const totals = { files: files.length, added: 0, removed: 0 }
  for (const file of files) {
    const [added, removed] = changedLines(file, deadline)
    totals.added += added
    totals.removed += removed
  }
  return totals
}

/** Equal for the same files in any order. */
export function codeChangeHash(files: Files): string | null {
  if (!files?.length) return null
  const entries = files.map(({ path, before, after }) => JSON.stringify([path, before, after]))
  return createHash("sha256").update(entries.sort().join()).digest("hex")
}

export async function readCodeChange(
  scope: Scope,
  { experimentId }: { experimentId: string },
): Promise<RouteOutput<"GET /experiments/:experimentId/codeChange">> {
  const { codeChangeDescription } = await getExperimentRow(scope, experimentId)
  const stored = await selectOwn(scope, "experimentCodeChanges", { experimentId })
    .select("files")
    .executeTakeFirst()
  return { description: codeChangeDescription, files: stored ? JSON.parse(stored.files) : [] }
}
