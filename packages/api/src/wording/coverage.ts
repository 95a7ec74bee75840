import type { CoverageGroup, DatasetCoverage } from "../contract/coverage"
import { counted } from "./counted"

export const ENDINGS: Record<CoverageGroup["ending"], string> = {
  returned: "returned",
  recovered: "returned after an error",
  threw: "threw",
}

/** The headline, then whatever a reader must know before trusting it. */
export function describeCoverage(coverage: DatasetCoverage): string[] {
  const { traceCount, coveredTraceCount, uncountedTraceCount, groups } = coverage
  if (traceCount === 0) return ["No production trace is there to compare the dataset with."]
  // Rounded down, so that 100% always means all.
  const percent = Math.floor((coveredTraceCount * 1000) / traceCount) / 10
  const missing = groups.filter((group) => group.datasetTraceCount === 0).length
  const unsuggested = missing - coverage.suggestedTraceIds.length
  return [
    `The dataset represents ${percent}% of ${counted(traceCount, "recent production trace")}, and misses ${missing} of their ${counted(groups.length, "group")}.`,
    groups.every(({ tools }) => tools.length === 0) &&
      "No tool call is traced, so the groups differ only in how they ended.",
    unsuggested > 0 &&
      `No trace can be replayed in ${counted(unsuggested, "missing group")}, so none is suggested.`,
    uncountedTraceCount > 0 &&
      `Not counted: ${counted(uncountedTraceCount, "trace")} of the dataset that cannot be replayed or never ran.`,
  ].filter((sentence) => sentence !== false)
}
