import { z } from "zod"
import { withDashes } from "../internal"

/** Ids are stored in lower case, so one typed in capitals finds the same record. */
export const id = z.string().overwrite(withDashes).check(z.guid("must be a UUID")).toLowerCase()
export const idList = z.array(id).min(1).max(100)
export const timestamp = z.iso.datetime({ offset: true })
export const traceFunctionKey = z.string().min(1).max(500)
export const cursor = z.string().max(2000).nullish()

/** Names the state of a record. It changes whenever something that a person decides on does. */
export const version = z.string().max(100)
/** Makes a write fail with a 409, unless its record still has this `version`. */
export const expectedVersion = version.optional()

export function pageLimit(max: number, fallback: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).max(max).default(fallback)
}

export const pageFields = { nextCursor: z.string().nullable(), hasMore: z.boolean() }

export const person = z.object({
  id,
  fullName: z.string().nullable(),
  email: z.string().nullable(),
  imageUrl: z.string().nullable(),
})

export const tokenUsage = z.object({
  input: z.int().nullable(),
  output: z.int().nullable(),
  cached: z.int().nullable(),
  total: z.int().nullable(),
})

export const verdictConfidence = z.enum(["VeryLow", "Low", "Medium", "High", "VeryHigh"])
export const passFailVerdict = z.enum(["pass", "fail"])
export const categorySummary = z.object({ id, title: z.string(), description: z.string() })

export type Person = z.output<typeof person>
export type VerdictConfidence = z.output<typeof verdictConfidence>
export type PassFailVerdict = z.output<typeof passFailVerdict>
export type CategorySummary = z.output<typeof categorySummary>
