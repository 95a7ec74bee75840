import { BitfabError, errorMessage } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import { toJson } from "../output/to-json"
import { validateSeedCase } from "../seeding/seed-trace"
import type { Pipeline } from "./pipeline"
import type { SeedCase } from "./types"

/** A case as it was given, and where, such as "cases.csv, line 7". */
export interface SeedRow {
  place: string
  value: unknown
}

export const CASE_FIELDS: (keyof SeedCase)[] = [
  "input",
  "expected",
  "metadata",
  "sessionId",
  "name",
]
const MAX_FAULTS_SHOWN = 10
/** Below what one request carries, so that no input is cut to a stub on its way. */
const MAX_CASE_BYTES = 2_500_000

function faultIn(value: unknown, run: boolean): string | undefined {
  if (!isRecord(value)) return 'A case is an object, as in {"input": ["hello"]}.'
  const unknown = Object.keys(value).find((key) => !CASE_FIELDS.includes(key as keyof SeedCase))
  if (unknown !== undefined) {
    return `Unknown key "${unknown}". A case has ${CASE_FIELDS.join(", ")}; put anything else in metadata.`
  }
  if (value.metadata != null && !isRecord(value.metadata)) return '"metadata" must be an object.'
  const notText = ["name", "sessionId"].find((key) => typeof (value[key] ?? "") !== "string")
  if (notText) return `"${notText}" must be a string.`
  if (run && value.expected !== undefined) {
    return 'A case that is run records its real output. Drop "expected", or seed without --run.'
  }
  if (new TextEncoder().encode(toJson(value)).length <= MAX_CASE_BYTES) return undefined
  return "The case is over 2.5 MB. Pass large content by reference, such as a path or a URL."
}

function toCase({ traceFunctionKey, fn }: Pipeline, value: unknown, run: boolean): SeedCase {
  const fault = faultIn(value, run)
  if (fault) throw new BitfabError(fault)
  const { input, expected, metadata, sessionId, name } = value as SeedCase
  validateSeedCase(traceFunctionKey, { input, fn })
  // Exporters write null for a field that a row lacks.
  const details = { metadata: metadata ?? undefined, sessionId: sessionId?.trim() }
  return { input, expected, name: name?.trim(), ...details }
}

/** Returns the cases if every row is sound, and otherwise throws an error that names the bad ones. */
export function checkCases(pipeline: Pipeline, rows: SeedRow[], run: boolean): SeedCase[] {
  if (rows.length === 0) throw new BitfabError("There are no cases to seed.")
  const faults: string[] = []
  const cases = rows.flatMap(({ place, value }) => {
    try {
      return [toCase(pipeline, value, run)]
    } catch (error) {
      faults.push(`${place}: ${errorMessage(error)}`)
      return []
    }
  })
  if (faults.length === 0) return cases
  const more = faults.splice(MAX_FAULTS_SHOWN).length
  if (more > 0) faults.push(`And ${more} more.`)
  throw new BitfabError(`Nothing was recorded.\n${faults.join("\n")}`)
}
