import { z } from "zod"
import { badRequest } from "./errors"

const MAX_ISSUES_SHOWN = 5

/** Parses a caller's value, or refuses it with the path and cause of its first few faults. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const { issues } = result.error
  const shown = issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => (path.length ? `${z.core.toDotPath(path)}: ${message}` : message))
  if (issues.length > shown.length) shown.push(`and ${issues.length - shown.length} more`)
  throw badRequest(shown.join("; "))
}
