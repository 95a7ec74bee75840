import { z } from "zod"

export const experimentStatus = z.enum(["pending", "completed", "failed", "interrupted"])
export const experimentName = z.string().trim().min(1).max(120)
export const experimentNotes = z.string().max(10_000)
export const graderName = z.string().trim().min(1).max(120)
export const mockStrategy = z.enum(["marked", "all", "none"])

/** Not `z.record`, which would silently drop a key named `__proto__`. */
export function metadataPairs(min: number, max: number): z.ZodType<Metadata, Metadata> {
  const pairs = z
    .array(
      z.tuple([
        z.string().regex(/^[\w.:-]{1,40}$/, "a key takes 1-40 letters, digits or _.:-"),
        z.string("a value must be a string").max(500, "a value takes up to 500 characters"),
      ]),
    )
    .min(min, `needs at least ${min} pair`)
    .max(max, `takes up to ${max} pairs`)
  const anyObject = z.looseObject({})
  return z
    .custom<Metadata>((value) => anyObject.safeParse(value).success, "must be an object")
    .superRefine((value, context) => {
      for (const { message } of pairs.safeParse(Object.entries(value)).error?.issues ?? []) {
        context.addIssue({ code: "custom", message })
      }
    })
    .meta({ type: "object", additionalProperties: { type: "string" }, maxProperties: max })
}

export const codeChangeFile = z.object({
  path: z.string().min(1).max(4096),
  before: z.string(),
  after: z.string(),
})
export const codeChangeFiles = z.array(codeChangeFile).max(1000)

const gitField = z.string().max(1000).nullish()
export const gitState = z.object({
  githubEmail: gitField,
  branch: gitField,
  commitSha: gitField,
  baseSha: gitField,
  experimentSha: gitField,
})

function isComputeSize(size: number): boolean {
  if (size === 0.25 || size === 0.5) return true
  return size >= 1 && size <= 56 && size % (size > 16 ? 2 : 1) === 0
}

const computeSize = z
  .number()
  .refine(isComputeSize, "must be 0.25, 0.5, a whole number to 16 or an even number to 56")

export const dbBranchSettings = z
  .object({
    minCu: computeSize.optional(),
    maxCu: computeSize.optional(),
    warmupSql: z.string().max(10_000).optional(),
  })
  .superRefine(({ minCu, maxCu }, context) => {
    const refuse = (message: string): void => context.addIssue({ code: "custom", message })
    if (minCu === maxCu) return
    if (Math.max(minCu ?? 0, maxCu ?? 0) > 16) refuse("a size above 16 needs minCu equal to maxCu")
    else if (minCu === undefined || maxCu === undefined) return
    else if (minCu > maxCu) refuse("minCu must be at most maxCu")
    else if (maxCu - minCu > 8) refuse("minCu and maxCu may be at most 8 apart")
  })

export const replayShard = z
  .object({ index: z.int().min(1), count: z.int().min(1).max(1000) })
  .refine(({ index, count }) => index <= count, "index counts from 1 and is at most count")

/** A trace's place in a conversation that is replayed whole. */
export const replayTurn = z.object({
  sessionId: z.string(),
  /** From 1. */
  number: z.int(),
})

type Metadata = Record<string, string>
export type ExperimentStatus = z.output<typeof experimentStatus>
export type CodeChangeFile = z.output<typeof codeChangeFile>
export type GitState = z.output<typeof gitState>
export type DbBranchSettings = z.output<typeof dbBranchSettings>
export type ReplayTurn = z.output<typeof replayTurn>
export type ReplayShard = z.output<typeof replayShard>
