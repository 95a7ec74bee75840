import type { ExperimentTrace, GateDecision, GateMode, GateSummary } from "@bitfab/api"
import type { BlockToPaste } from "@bitfab/api/internal"
import type { Pipeline } from "../../registry/pipeline"
import type { ReplayOptions } from "../../types/options"
import type { ReplayResult } from "../../types/results"
import type { Flags } from "../flags"

export interface FinishedRun {
  pipeline: Pipeline
  flags: Flags
  options: ReplayOptions
  result: ReplayResult
  /** The changes from the base that no item ran. */
  untested: Section[]
}

export interface ChosenGate extends GateDecision {
  mode: GateMode
}

export interface JudgedRun extends FinishedRun {
  summary: GateSummary
  traces: ExperimentTrace[]
  gate: ChosenGate | undefined
}

export type Tone = "good" | "bad" | "unsure" | "plain"

export interface Statement {
  tone: Tone
  title: string
  sentences: string[]
}

export interface Entry {
  title: string
  /** `verbatim` text is for pasting, so it is never cut or reflowed. */
  details: { label: string; text: string; verbatim?: boolean }[]
}

export interface Section {
  tone: Tone
  title: string
  entries: Entry[]
  /** How many more the experiment's page has. */
  omitted: number
  paste?: BlockToPaste
}

/** What the terminal and Markdown both show. Its text is raw: each of them makes it safe. */
export interface Report {
  conclusion: Statement
  /** A header row, then one row for each figure. Empty when there are none. */
  table: string[][]
  tallies: string[]
  sections: Section[]
  gate: Statement | undefined
  url: string | null
}

export interface JunitCase {
  group: string
  name: string
  seconds?: number
  /** Shown with the case whether or not it passed. */
  output?: string
  problem?: { kind: "failure" | "error" | "skipped"; message: string; body?: string }
}
