import { z } from "zod"
import { badRequest } from "./errors"
import { plainProblem } from "./plain-problem"

const MAX_ISSUES_SHOWN = 5
/** In a larger value, listing every fault could take seconds and hundreds of megabytes. */
const MAX_CHARS_TO_LIST_FAULTS = 20_000
const STOP_AT_FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = {
  abortEarly: true,
  error: plainProblem,
}

/** Like `schema.safeParse`, for a caller's value. A large one is read only up to its first fault. */
export function parseSent<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.ZodSafeParseResult<z.output<Schema>> {
  const result = schema.safeParse(value, STOP_AT_FIRST_FAULT)
  if (result.success) return result
  const isLarge = (JSON.stringify(value) ?? "").length > MAX_CHARS_TO_LIST_FAULTS
  return isLarge ? result : schema.safeParse(value, { error: plainProblem })
}

/** Parses a caller's value, or refuses it with the path and cause of its first few faults. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = parseSent(schema, value)
  if (result.success) return result.data
  const { issues } = result.error
  const fields = issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => ({ path: path as (string | number)[], problem: message }))
  const shown = fields.map(({ path, problem }) =>
    path.length ? `${z.core.toDotPath(path)}: ${problem}` : problem,
  )
  if (issues.length > shown.length) shown.push(`and ${issues.length - shown.length} more`)
  throw Object.assign(badRequest(shown.join("; ")), { fields })
}
