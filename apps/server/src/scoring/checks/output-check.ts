import type { AssertionCheck } from "@bitfab/api/contract"
import { isMask, isRecord, isStub } from "@bitfab/core/integration"
import { asObject } from "../../base/lib/json-values"
import type { SpanView } from "../../traces/spans/span-view"
import { compare, compareSubset, describeMismatch, type Mismatch, own } from "./compare"
import type { CheckedSpans, Finding } from "./finding"
import { cite, show } from "./wording"

type OutputCheck = Extract<AssertionCheck, { kind: "output" }>

/** Looks in each string of the output, then in its JSON text, never in a stub's or mask's. */
function compareText(wanted: string, output: unknown): Mismatch | null {
  let isInAString = false
  let unreadable: unknown
  const json = JSON.stringify(output, (_key, value: unknown) => {
    if (isStub(value) || isMask(value)) {
      unreadable ??= value
      return ""
    }
    isInAString ||= typeof value === "string" && value.includes(wanted)
    return value
  })
  if (isInAString || (typeof output !== "string" && json?.includes(wanted))) return null
  const certain = unreadable === undefined
  const path = certain || unreadable === output ? "" : "one part"
  return { certain, path, expected: wanted, found: unreadable ?? output }
}

function conditionsOf(
  { equals, contains, includes }: OutputCheck,
  output: unknown,
): [string, Mismatch | null][] {
  const conditions: [string, Mismatch | null][] = []
  if (equals !== undefined)
    conditions.push([`equal ${show(equals)}`, compare(equals, output, "equal")])
  if (contains !== undefined)
    conditions.push([`contain ${show(contains)}`, compareText(contains, output)])
  if (includes !== undefined)
    conditions.push([`include ${show(includes)}`, compareSubset(includes, output)])
  return conditions
}

/**
 * A recording holds an undefined property as null, and notes its path in the type metadata. JSON
 * drops such a property from a check, so it is dropped from the output too.
 */
function outputOf({ output, outputMeta }: SpanView): unknown {
  const paths = Object.entries(asObject(asObject(outputMeta).values))
    .filter(([, type]) => Array.isArray(type) && type[0] === "undefined")
    .map(([path]) => path.split(/(?<!\\)\./).map((key) => key.replace(/\\(.)/g, "$1")))
  // Not `structuredClone`, under which equal parts of the output could stay one object.
  const copy = paths.length > 0 && output ? JSON.parse(JSON.stringify(output)) : output
  for (const keys of paths) {
    const parent = keys.slice(0, -1).reduce((value, key) => own(Object(value), key), copy)
    if (isRecord(parent)) delete parent[keys.at(-1) as string]
  }
  return copy
}

export function checkOutput(check: OutputCheck, { top, imported }: CheckedSpans): Finding {
  const { error } = top
  const output = outputOf(top)
  const conditions = conditionsOf(check, output)
  const whose = top.parentId === null ? "the output" : `the output of ${show(top.name)}`
  const expected = `it to ${conditions.map(([wanted]) => wanted).join(" and ")}`
  if (error !== null) {
    return {
      result: "fail",
      expected,
      found: `${show(top.name)} threw ${show(error)} and gave no output`,
      evidence: [cite(top, error)],
    }
  }
  const evidence = [cite(top, output)]
  if (output === undefined && (imported || top.data.content_off_by_simulation_plan)) {
    return { result: "unknown", expected, found: `${whose} was not captured`, evidence }
  }
  const mismatches = conditions.flatMap(([, mismatch]) => mismatch ?? [])
  const mismatch = mismatches.find((each) => each.certain) ?? mismatches[0]
  if (!mismatch) return { result: "pass", expected, found: `${whose} matched`, evidence }
  const found = describeMismatch(mismatch, whose)
  return { result: mismatch.certain ? "fail" : "unknown", expected, found, evidence }
}
