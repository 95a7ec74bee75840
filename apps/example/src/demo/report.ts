import type { ExperimentComparison, ExperimentTrace } from "@bitfab/sdk"
import Table from "cli-table3"
import type { DemoResult } from "./run-demo"

function percent(rate: number | null): string {
  return rate === null ? "unknown" : `${Math.round(rate * 100)}%`
}

function whatChanged({ class: change, criteria, original, attempts }: ExperimentTrace): string {
  const changed = criteria.filter((criterion) => criterion.class === change)
  return [
    ...changed.map(({ name, after }) => `${name}: now ${after.verdict}. ${after.reason}`),
    `Before: ${original?.outputPreview}`,
    `After: ${attempts[0]?.outputPreview}`,
    ...(attempts[0]?.fidelityCounts?.level === "assumed"
      ? ["Assumed: a stand-in answered a new write."]
      : []),
  ].join("\n")
}

function describeComparison(comparison: ExperimentComparison): string {
  const { baselinePassRate, passRate, conclusion, pValue } = comparison
  const rates = `The pass rate went from ${percent(baselinePassRate)} to ${percent(passRate)}.`
  return `${rates} Against noise: ${conclusion}${pValue === null ? "" : ` (p = ${pValue.toFixed(2)})`}.`
}

/** Every figure and reason here is read back from the server. */
export async function report({ bitfab, experimentId, shopCalls }: DemoResult): Promise<string> {
  const { name } = await bitfab.experiments.get(experimentId)
  const { totals, rollup } = await bitfab.experiments.getRollup(experimentId)
  const { traces } = await bitfab.experiments.listTraces(experimentId, {
    classes: ["regressed", "fixed"],
  })
  const { fixed, regressed, stillPassing, stillFailing } = rollup.traces

  const table = new Table({
    head: ["Result", "Ticket", "Why"],
    colWidths: [11, 22, 62],
    wordWrap: true,
    style: { head: [], border: [] },
  })
  table.push(...traces.map((trace) => [trace.class, trace.name, whatChanged(trace)]))

  return [
    `Replayed ${totals.traces} recorded tickets against the change "${name}".`,
    table.toString(),
    `${fixed} fixed, ${regressed} regressed, ${stillPassing} still passing, ${stillFailing} still failing, ${rollup.skippedTraces} skipped.`,
    describeComparison(await bitfab.experiments.compare(experimentId)),
    `Real lookups, refunds and emails: ${shopCalls.recording} while recording, ${shopCalls.replay} in the replay.`,
  ].join("\n")
}
