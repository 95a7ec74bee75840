import type { BaseAccount, CallDiff, Confirmation, Finding } from "../contract/index"

export const FINDING_WORDS: Record<Finding, { label: string; meaning: string }> = {
  regressed: {
    label: "Regressed, confirmed",
    meaning: "It passes on the base, and failed in every run of the head.",
  },
  undecided: {
    label: "Undecided",
    meaning: "It may have changed, and the further runs did not show whether it has.",
  },
  fixed: {
    label: "Fixed, confirmed",
    meaning: "It fails on the base, and passed in every run of the head.",
  },
  "same-on-base": {
    label: "The same on the base",
    meaning: "It differs from its original, but not because of this change.",
  },
  flaky: { label: "Flaky", meaning: "The same code sometimes passes and sometimes fails." },
}

export function describeBase({ ref, sha }: BaseAccount): string {
  return sha && !sha.startsWith(ref) ? `${ref} (${sha.slice(0, 7)})` : ref
}

/** What the tallies of a confirmation count. */
export function describeSubject({ criterion }: Confirmation): string {
  return criterion ?? "Ends without an error"
}

/** Such as "head passed 0 of 7, base 6 of 6". */
export function describeSides({ head, base, isExact }: Confirmation): string {
  const theirs = base.total > 0 ? `${base.passed} of ${base.total}` : "has no verdict"
  const note = isExact ? ", with every answer from the recording" : ""
  return `head passed ${head.passed} of ${head.total}, base ${theirs}${note}`
}

/** The call in which a run of the head first leaves one of the base, and each side's text there. */
export function describeDifference({ change, original, replay, fields }: CallDiff): {
  summary: string
  base: string | undefined
  head: string | undefined
} {
  const name = JSON.stringify((replay ?? original)?.name ?? "")
  const first = fields.find(({ field }) => field === "errors") ?? fields[0]
  const what =
    change === "changed"
      ? `has another ${first?.field === "errors" ? "error" : first?.field}`
      : `is called only on the ${change === "added" ? "head" : "base"}`
  return { summary: `${name} ${what}`, base: first?.original?.text, head: first?.replay?.text }
}
