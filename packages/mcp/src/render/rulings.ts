import type { VerdictRulings } from "@bitfab/api"
import { showPerson } from "./figures"
import { facts, indented, labelled, NOTE_CHARS } from "./text"

export function showRulings({ by, overruled }: VerdictRulings): string {
  return indented(
    by && `given by ${showPerson(by)}`,
    ...overruled.map((earlier) =>
      facts(
        `overrules ${earlier.verdict} by ${earlier.by ? showPerson(earlier.by) : earlier.source}`,
        labelled("why", earlier.annotation, NOTE_CHARS),
      ),
    ),
  )
}
