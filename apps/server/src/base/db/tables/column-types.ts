// Each table's columns are declared once, as zod schemas. They give the type of its rows, and they
// check the rows of an export file. Files outlive releases, so a column is never renamed or removed,
// and one that is added needs a `.default()` for the files that lack it.

import { assertionCheck } from "@bitfab/api/contract"
import { isRecord } from "@bitfab/core/integration"
import { z } from "zod"
import { type JsonLimits, parseJson } from "../../http/parse-json"

/** A row with these columns, and the organization that it belongs to. */
export type RowOf<Columns extends z.ZodRawShape> = { organizationId: string } & {
  [Name in keyof Columns]: z.output<Columns[Name]>
}

export const text = z.string()
export const optionalText = text.nullable()
export const time = z.iso.datetime()
export const times = { createdAt: time, updatedAt: time }
export const flag = z.literal([0, 1])
export const count = z.int32().min(0)
export const largeCount = z.int().min(0)

/** Above those for a new span: the first release stored any that fitted in 8 MB. */
const STORED_JSON_LIMITS: JsonLimits = { containers: 4_000_000, values: 8_000_000 }

/** JSON stays the text that it was stored as, so that no digit or escape changes on the way. */
export function jsonText(what: string, isValid: (value: unknown) => boolean): z.ZodString {
  return text.refine((json) => {
    try {
      return isValid(parseJson(json, "It", STORED_JSON_LIMITS))
    } catch {
      return false
    }
  }, `must be ${what}, as JSON text`)
}

export const anyJson = jsonText("a value", () => true)
export const object = jsonText("an object", isRecord)
export const array = jsonText("an array", Array.isArray)
export const check = jsonText("a check", (value) => z.validate(assertionCheck, value))

/** Why the server skipped a verdict, where that is not simply in its words. */
export const skipReason = z
  .enum(["missed", "target-absent", "hidden-by-mock", "original-undecided"])
  .nullable()
  .default(null)
