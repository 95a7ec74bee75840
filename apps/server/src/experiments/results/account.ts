import {
  comparisonResult,
  type ExperimentAccount,
  fidelityLevel,
  notComparedReason,
} from "@bitfab/api/contract"
import { baseAccountOf } from "../confirmation/base-account"
import { baselineDoubt, conclude } from "./compare"
import { beneath, type Counts, pick } from "./counts"
import { decideGates } from "./gates"
import type { Totals } from "./load-totals"
import { explain } from "./reasons"

const MAX_ACTIONS = 100

export function resultCounts(counts: Counts, path: string): ExperimentAccount["pairs"] {
  const results = pick(counts, path, comparisonResult.options)
  return { ...results, total: Object.values(results).reduce((sum, count) => sum + count) }
}

function actionsOf(counts: Counts): ExperimentAccount["actions"] {
  return beneath(counts, "actions/traces")
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_ACTIONS)
    .map(([name, traces]) => ({
      name,
      added: counts[`actions/added/${name}`] ?? 0,
      dropped: counts[`actions/dropped/${name}`] ?? 0,
      traces,
    }))
}

export function accountOf(totals: Totals): ExperimentAccount {
  const { experiment, counts, test, judging } = totals
  const attempts = pick(counts, "attempts", ["planned", "finished"])
  const account = {
    ...conclude(counts, test),
    passRate: test.passRate,
    baselinePassRate: test.baselinePassRate,
    comparedTraces: test.comparedTraces,
    traces: resultCounts(counts, "traces"),
    pairs: resultCounts(counts, "pairs"),
    notCompared: notComparedReason.options
      .filter((reason) => counts[`reason/${reason}/traces`])
      .map((reason) => ({
        ...explain(reason, totals),
        ...pick(counts, `reason/${reason}`, ["traces", "pairs"]),
      })),
    attempts,
    cutShort: experiment.status !== "pending" && attempts.finished < attempts.planned,
    judging,
    levels: pick(counts, "levels", fidelityLevel.options),
    actions: actionsOf(counts),
    repeatedModelCalls: counts.repeatedModelCalls ?? 0,
    against: baseAccountOf(experiment, counts),
  }
  return {
    ...account,
    gates: decideGates(
      account,
      experiment.status,
      baselineDoubt(counts, test),
      counts["against/mayHaveRegressed"],
    ),
  }
}
