import { z } from "zod"

const MAX_EXPECTED_CHARS = 100_000

const spanName = z.string().min(1).max(500)
const count = z.int().min(0)
const expected = z
  .unknown()
  .refine(
    (value) => (JSON.stringify(value)?.length ?? 0) <= MAX_EXPECTED_CHARS,
    `must be at most ${MAX_EXPECTED_CHARS} characters of JSON`,
  )
  .optional()

function hasACondition(check: object): boolean {
  return Object.entries(check).some(
    ([key, value]) => key !== "kind" && key !== "when" && value !== undefined,
  )
}

// Unknown keys are refused: a misspelt condition would otherwise be a check that always passes.
const called = z
  .strictObject({
    kind: z.literal("called"),
    span: spanName,
    with: expected,
    min: count.optional(),
    max: count.optional(),
  })
  .refine(({ min = 0, max = Infinity }) => min <= max, "min must not be above max")
const notCalled = z.strictObject({ kind: z.literal("notCalled"), span: spanName, with: expected })
const order = z
  .strictObject({
    kind: z.literal("order"),
    spans: z.array(spanName).min(2).max(100),
    /** Only the first call of each name counts, so one that comes too early fails it. */
    firstCalls: z.boolean().optional(),
  })
  .refine(
    ({ spans, firstCalls }) => !firstCalls || new Set(spans).size === spans.length,
    "with firstCalls, each span can be named only once",
  )
const output = z
  .strictObject({
    kind: z.literal("output"),
    equals: expected,
    contains: z.string().min(1).max(MAX_EXPECTED_CHARS).optional(),
    includes: expected,
  })
  .refine(hasACondition, "needs equals, contains or includes")
const noError = z.strictObject({ kind: z.literal("noError") })
const budget = z
  .strictObject({
    kind: z.literal("budget"),
    maxTokens: count.optional(),
    maxDurationMs: z.number().min(0).optional(),
    maxCalls: count.optional(),
  })
  .refine(hasACondition, "needs maxTokens, maxDurationMs or maxCalls")

/** A check passes wherever its `when` does not hold. The id keeps JSON Schema from repeating it. */
const conditional = {
  when: z
    .discriminatedUnion("kind", [called, notCalled, order, output, noError, budget])
    .meta({ id: "CheckCondition" })
    .optional(),
}

export const assertionCheck = z.discriminatedUnion("kind", [
  called.extend(conditional),
  notCalled.extend(conditional),
  order.extend(conditional),
  output.extend(conditional),
  noError.extend(conditional),
  budget.extend(conditional),
])

export const traceTarget = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("output") }),
  z.object({
    kind: z.literal("span"),
    name: spanName,
    occurrence: z.union([z.enum(["first", "last"]), count]).optional(),
  }),
])

/** A condition that code decides, with no model. */
export type AssertionCheck = z.output<typeof assertionCheck>
export type TraceTarget = z.output<typeof traceTarget>
export type TraceTargetOccurrence = "first" | "last" | number
