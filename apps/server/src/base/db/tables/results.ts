// What is worked out from the other tables, and stored so that reads need not. It is never exported.
// To change what a result holds, delete these rows in a migration: the server makes them anew.

import type { JsonText } from "../columns"

/** The result of one trace in one experiment. */
export interface ExperimentResultRow {
  organizationId: string
  experimentId: string
  traceId: string
  /** The run that it is compared with. It differs from `traceId` after a reseed. */
  originalTraceId: string
  /** Where it comes in a list. */
  rank: number
  /** Words that lists filter by, with a space on each side of each. */
  tags: string
  result: JsonText
}

/** The sum of an experiment's results. */
export interface ExperimentTotalsRow {
  organizationId: string
  experimentId: string
  counts: JsonText
  /** The test of significance. Null until the experiment completes, as it would change too often. */
  test: JsonText | null
}
