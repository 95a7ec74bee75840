import type { AssertionCheck, TraceAssertion, TraceTarget } from "@bitfab/api"
import { describeCallCount } from "@bitfab/api/internal"
import { parseExactly } from "../../lib/exact-json"
import type { FormValues } from "../../lib/form-values"
import { formatCount, formatDuration, plural } from "../../lib/format"

export const CHECK_KINDS: Record<AssertionCheck["kind"], { label: string }> = {
  called: { label: "Check: a span is called" },
  notCalled: { label: "Check: a span is not called" },
  order: { label: "Check: spans come in order" },
  output: { label: "Check: the output matches" },
  noError: { label: "Check: there is no error" },
  budget: { label: "Check: it stays within a budget" },
}

function readJson(form: FormValues, name: string): unknown {
  const text = form.optional(name)
  try {
    return text === undefined ? undefined : parseExactly(text)
  } catch (cause) {
    const example = 'Write an object as {"id": 7}, and put text in double quotes.'
    throw new Error(`${text} is not valid JSON. ${example}`, { cause })
  }
}

/** Starts the name of each field of a check's condition. */
export const WHEN = "when."

function readOneCheck(form: FormValues, prefix: string): AssertionCheck | null {
  const text = (name: string): string => form.text(prefix + name)
  const number = (name: string): number | undefined => form.number(prefix + name)
  const json = (name: string): unknown => readJson(form, prefix + name)
  const kind = text("kind") as AssertionCheck["kind"] | ""
  const call = { span: text("span"), with: json("with") }
  switch (kind) {
    case "":
      return null
    case "called":
      return { kind, ...call, min: number("min"), max: number("max") }
    case "notCalled":
      return { kind, ...call }
    case "order":
      return {
        kind,
        spans: text("spans").split(/\s*\n\s*/),
        firstCalls: form.has(`${prefix}firstCalls`) || undefined,
      }
    case "output":
      return {
        kind,
        contains: form.verbatim(`${prefix}contains`) || undefined,
        equals: json("equals"),
        includes: json("includes"),
      }
    case "noError":
      return { kind }
    case "budget":
      return {
        kind,
        maxTokens: number("maxTokens"),
        maxDurationMs: number("maxDurationMs"),
        maxCalls: number("maxCalls"),
      }
  }
}

/** The check that a form describes. Null leaves an assertion to the judge. */
export function readCheck(form: FormValues): AssertionCheck | null {
  const check = readOneCheck(form, "")
  return check && { ...check, when: readOneCheck(form, WHEN) ?? undefined }
}

export function readTarget(form: FormValues): TraceTarget | null {
  const kind = form.text("target")
  if (kind !== "span") return kind === "output" ? { kind } : null
  const text = form.optional("occurrence")
  const occurrence = text === "first" || text === "last" ? text : form.number("occurrence")
  return { kind, name: form.text("targetName"), occurrence }
}

function clauses(parts: (string | false)[], separator: string): string {
  return parts.filter(Boolean).join(separator)
}

function json(label: string, value: unknown): string | false {
  return value !== undefined && `${label} ${JSON.stringify(value)}`
}

function describeOneCheck(check: AssertionCheck): string {
  switch (check.kind) {
    case "called":
      return clauses(
        [`${check.span} is called`, json("with", check.with), describeCallCount(check)],
        " ",
      )
    case "notCalled":
      return clauses([`${check.span} is not called`, json("with", check.with)], " ")
    case "order":
      return check.spans.join(", then ") + (check.firstCalls ? ", by the first call of each" : "")
    case "output": {
      const conditions = ["equals", "contains", "includes"] as const
      return `output ${clauses(
        conditions.map((name) => json(name, check[name])),
        " and ",
      )}`
    }
    case "noError":
      return "no error"
    case "budget": {
      const { maxTokens, maxDurationMs, maxCalls } = check
      const limits = [
        maxTokens !== undefined && `${formatCount(maxTokens)} tokens`,
        maxDurationMs !== undefined && formatDuration(maxDurationMs),
        maxCalls !== undefined && plural(maxCalls, "call"),
      ]
      return `at most ${clauses(limits, ", ")}`
    }
  }
}

export function describeCheck(check: AssertionCheck): string {
  const claim = describeOneCheck(check)
  return check.when ? `when ${describeOneCheck(check.when)}: ${claim}` : claim
}

export function describeTarget(target: TraceTarget): string {
  if (target.kind === "output") return "The output"
  const { name, occurrence = "last" } = target
  return typeof occurrence === "number"
    ? `The ${name} span at index ${occurrence}`
    : `The ${occurrence} ${name} span`
}

/** Equal for two assertions that say the same, and are decided in the same way. */
export function wordingKey(saved: TraceAssertion): string {
  const { assertion, passCriteria, failCriteria, check, targetOnEvaluatedTrace } = saved
  return JSON.stringify([assertion, passCriteria, failCriteria, check, targetOnEvaluatedTrace])
}
