import { type AgainstBase, type BaseAccount, finding } from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { isAgainstBase } from "../results/compare"
import { type Counts, pick } from "../results/counts"

function headlineOf(findings: BaseAccount["findings"]): string {
  const listed = (...names: (keyof typeof findings)[]): string[] =>
    names
      .filter((name) => findings[name] > 0)
      .map((name) => `${findings[name]} ${name === "same-on-base" ? "the same on the base" : name}`)
  const confirmed = listed("regressed", "fixed").join(" and ")
  return [
    confirmed ? `${confirmed}, confirmed` : "No confirmed change",
    ...listed("undecided", "same-on-base", "flaky"),
  ].join("; ")
}

/** Null for an experiment that was not run against a base. */
export function baseAccountOf(
  experiment: Pick<ExperimentRow, "against">,
  counts: Counts,
): BaseAccount | null {
  const against = fromJson<AgainstBase>(experiment.against)
  if (!against) return null
  const findings = pick(counts, "against/findings", finding.options)
  return {
    ref: against.ref,
    sha: against.sha,
    headline: headlineOf(findings),
    findings,
    furtherRuns: counts["against/furtherRuns"] ?? 0,
    isBaseline: isAgainstBase(counts),
  }
}
