/** Why a changed file is not part of the code change, in the words that its description uses. */
const REASONS = {
  credentials: "Credentials",
  traces: "Traces or a replay's output",
  data: "Data",
  unused: "Untracked, and named by no source file (git add one to include it)",
  ignored: "Ignored by git",
  notText: "Binary files, links and submodules",
  overLimit: "Over the limits",
}
const MAX_LISTED_PATHS = 10

export type Reason = keyof typeof REASONS

export interface LeftOut {
  path: string
  reason: Reason
}

/** One sentence for each reason, with the first of its paths. */
export function describeLeftOut(leftOut: LeftOut[]): string {
  const sentences = Object.entries(REASONS).flatMap(([reason, words]) => {
    const paths = leftOut.filter((file) => file.reason === reason).map(({ path }) => path)
    if (paths.length === 0) return []
    const more = paths.length - MAX_LISTED_PATHS
    const listed = paths.sort().slice(0, MAX_LISTED_PATHS).join(", ")
    return `${words}: ${listed}${more > 0 ? ` and ${more} more` : ""}.`
  })
  return [`${leftOut.length} left out.`, ...sentences].join(" ")
}
