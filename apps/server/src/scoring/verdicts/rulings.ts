// People's verdicts are kept, named and undone in the same way on assertions and on graders.

import type { OverruledVerdict, Person, VerdictRulings } from "@bitfab/api/contract"
import { nameOf } from "../../access/organizations/members"
import { fromJson } from "../../base/db/columns"
import type { VerdictRow } from "../../base/db/tables/assertions"
import type { Ruling } from "../../base/db/tables/rulings"
import { badRequest, type HttpError } from "../../base/http/errors"
import { changedSinceRead, versionOf } from "../../base/http/versions"
import { excerpt } from "../../base/lib/text-window"

const MAX_RULINGS = 20

type Automatic = Pick<OverruledVerdict, "verdict" | "annotation" | "evidence">

/** An earlier release kept only a person's last verdict, in the row's own columns. */
export function rulingsOf(row: Omit<VerdictRow, "organizationId"> | undefined): Ruling[] {
  if (row?.source !== "human") return []
  const { outcome, annotation, confidence, updatedAt: at } = row
  const verdict = outcome === "pass" ? "pass" : "fail"
  const evidence = fromJson<Ruling["evidence"]>(row.evidence)
  return (
    fromJson(row.rulings) ?? [{ verdict, annotation, evidence, confidence, memberId: null, at }]
  )
}

export function withRuling(ruling: Ruling, earlier: Ruling[]): Ruling[] {
  return [ruling, ...earlier].slice(0, MAX_RULINGS)
}

/** Only its author takes a verdict back. Anyone else overrules it, which leaves it on record. */
export function withoutOwnRuling([last, ...earlier]: Ruling[], memberId: string): Ruling[] {
  if (!last) throw badRequest("No person has given a verdict here, so there is nothing to undo.")
  if (last.memberId === memberId) return earlier
  throw badRequest("This verdict is someone else's. To change it, give your own.")
}

/** `wording` is whatever names the text that the verdict is about. */
export function presentRulings(
  rulings: Ruling[],
  automatic: Automatic | undefined,
  wording: unknown,
  members: Map<string, Person>,
): VerdictRulings {
  const [current, ...overruled] = rulings.map(
    ({ verdict, annotation, evidence, memberId }): OverruledVerdict => {
      return {
        verdict,
        source: "human",
        by: members.get(memberId ?? "") ?? null,
        annotation,
        evidence,
      }
    },
  )
  if (current && automatic) overruled.push({ ...automatic, source: "agent", by: null })
  const given = rulings.map(({ verdict, annotation, at }) => [verdict, annotation, at])
  return { by: current?.by ?? null, overruled, version: versionOf(wording, given) }
}

export function verdictHasChanged(
  wording: string,
  present: { verdict: string | null; by: Person | null } | undefined,
): HttpError {
  const ruling = present?.by ? `, and ${nameOf(present.by)} has given it a ${present.verdict}` : ""
  return changedSinceRead("This verdict", `It is now about "${excerpt(wording, 1000)}"${ruling}.`)
}
