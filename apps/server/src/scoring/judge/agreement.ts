import type { JudgeAgreement } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"

/** How often one model gave one verdict where a person gave another, or the same. */
interface Pairing {
  model: string | null
  judged: string | null
  ruled: string | null
  count: string | number | bigint
}

function assertionPairings(scope: Scope): Promise<Pairing[]> {
  return selectOwn(scope, "verdicts", { source: "human" })
    .innerJoin("verdicts as judge", (join) =>
      join
        .onRef("judge.organizationId", "=", "verdicts.organizationId")
        .onRef("judge.traceId", "=", "verdicts.traceId")
        .onRef("judge.assertionId", "=", "verdicts.assertionId")
        .onRef("judge.revision", "=", "verdicts.revision")
        .on("judge.source", "=", "agent"),
    )
    .where("judge.judgeModel", "is not", null)
    .select(["judge.judgeModel as model", "judge.outcome as judged", "verdicts.outcome as ruled"])
    .select(({ fn }) => fn.countAll().as("count"))
    .groupBy(["judge.judgeModel", "judge.outcome", "verdicts.outcome"])
    .execute()
}

function graderPairings(scope: Scope): Promise<Pairing[]> {
  return selectOwn(scope, "graderVerdicts")
    .where("judgeModel", "is not", null)
    .where("humanVerdict", "is not", null)
    .select(["judgeModel as model", "verdict as judged", "humanVerdict as ruled"])
    .select(({ fn }) => fn.countAll().as("count"))
    .groupBy(["judgeModel", "verdict", "humanVerdict"])
    .execute()
}

function summarize(model: string, pairings: Pairing[]): JudgeAgreement {
  const totals = { compared: 0, agreed: 0, falsePasses: 0, falseFails: 0 }
  for (const { judged, ruled, count } of pairings) {
    // An abstention counts as a fail, as it does in every result.
    const disagreement = judged === "pass" ? "falsePasses" : "falseFails"
    totals[(judged === "pass") === (ruled === "pass") ? "agreed" : disagreement] += Number(count)
    totals.compared += Number(count)
  }
  return { model, ...totals }
}

/** Compares each model's verdicts with people's on the same trace and wording. */
export async function readJudgeAgreement(scope: Scope): Promise<JudgeAgreement[]> {
  const pairings = [...(await assertionPairings(scope)), ...(await graderPairings(scope))]
  return [...groupBy(pairings, ({ model }) => model as string)]
    .map(([model, own]) => summarize(model, own))
    .sort((a, b) => b.compared - a.compared || a.model.localeCompare(b.model))
}
