import { id, justification, passFailVerdict, verdictConfidence } from "@bitfab/api/contract"
import { z } from "zod"
import { jsonText, optionalText, time } from "./column-types"

/** A person's verdict, on an assertion or over a grader's. */
const ruling = z.object({
  verdict: passFailVerdict,
  annotation: optionalText,
  evidence: justification.nullable(),
  confidence: verdictConfidence.nullable(),
  /** Null for one that an earlier release stored, which named nobody. */
  memberId: id.nullable(),
  at: time,
})
export type Ruling = z.output<typeof ruling>

/** Latest first. The first one counts, and has overruled the others. */
export const rulings = jsonText("a list of verdicts", (value) => z.validate(z.array(ruling), value))
  .nullable()
  .default(null)
