import { counted } from "@bitfab/api/internal"
import type { z } from "zod"

const UNITS: Record<string, string> = { string: "character", array: "item" }
const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
}
const FORMATS: Record<string, string> = {
  email: "an email address",
  datetime: "an ISO 8601 time",
}

function bounded(origin: string, relation: string, limit: number | bigint): string {
  const unit = UNITS[origin]
  return unit
    ? `must have ${relation} ${counted(Number(limit), unit)}`
    : `must be ${relation} ${limit.toLocaleString("en-US")}`
}

/** What is wrong with a field, worded to follow its name. Undefined keeps zod's own wording. */
export function plainProblem(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "too_big":
      return bounded(issue.origin, issue.inclusive ? "at most" : "less than", issue.maximum)
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "must not be empty"
      return bounded(issue.origin, issue.inclusive ? "at least" : "more than", issue.minimum)
    case "invalid_type":
      if (issue.input === undefined) return "is required"
      return issue.expected in KINDS ? `must be ${KINDS[issue.expected]}` : undefined
    case "invalid_format":
      return issue.format in FORMATS ? `must be ${FORMATS[issue.format]}` : undefined
    default:
      return undefined
  }
}
