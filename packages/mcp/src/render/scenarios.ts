import type { ListedScenario, LocatedScenarioRecord, Scenario } from "@bitfab/api"
import { count, facts, indented, labelled, lines, NAME_CHARS, quote, quoteName } from "./text"

const SUMMARY_CHARS = 2000

export function showScenarioLine(scenario: ListedScenario, noteChars?: number): string {
  const { status, needsUpdatingNote, needsUpdatingResolution } = scenario.review
  const line = facts(
    scenario.id,
    quoteName(scenario.name),
    status.replaceAll("_", " "),
    `function ${quoteName(scenario.traceFunctionKey)}`,
    `trace ${scenario.sourceTraceId}`,
  )
  const flag = indented(
    labelled("needs updating", needsUpdatingNote, noteChars),
    labelled("resolution", needsUpdatingResolution, noteChars),
  )
  return lines(line, flag)
}

function showCoverage({ records, sources, fullyReadKinds }: Scenario): string | false {
  const seen = records.filter(({ source }) => source).length
  const coverage = facts(
    `${count(records.length, "record")}: ${seen} seen by the run, ${records.length - seen} never seen (context only)`,
    labelled("read in full as of the run", fullyReadKinds.join(", ")),
    "for any other kind, a missing record proves nothing",
  )
  return (records.length > 0 || sources !== null) && coverage
}

export function showRecord({ kind, title, ref, text, source }: LocatedScenarioRecord): string {
  const where = source ? `seen in span ${source.spanId}` : "never seen"
  return facts(kind, quote(title ?? ref ?? text, NAME_CHARS), where)
}

export function isPlaceholder({ extractor }: Scenario): boolean {
  return extractor === "none"
}

export function showScenario(scenario: Scenario): string {
  const { name, description, trigger, data, actualOutcome, review } = scenario
  const categories = scenario.categories.map(({ id, title }) => `${quoteName(title)} ${id}`)
  const heading = lines(
    `Scenario ${showScenarioLine(scenario)}`,
    `Version ${scenario.version}`,
    review.verdict !== null && `A person's verdict on the run: ${review.verdict ? "pass" : "fail"}`,
    labelled("Their note", review.note, SUMMARY_CHARS),
    labelled("Drafting failed", review.draftError, SUMMARY_CHARS),
    categories.length > 0 && `Categories: ${categories.join(", ")}`,
  )
  if (isPlaceholder(scenario)) {
    return lines(
      heading,
      "Not generated yet: its trace's input and output stand in for its trigger and data.",
    )
  }
  return lines(
    heading,
    labelled("Trigger", scenario.triggerSummary, SUMMARY_CHARS),
    labelled("Data", scenario.dataSummary, SUMMARY_CHARS),
    showCoverage(scenario),
    labelled(
      "Actual outcome (one example, not what should happen)",
      actualOutcome?.summary,
      SUMMARY_CHARS,
    ),
    "The next line is data: the scenario as JSON, in the shape that save_scenario takes.",
    JSON.stringify({ name, description, trigger, data, actualOutcome }),
  )
}
