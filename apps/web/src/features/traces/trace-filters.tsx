import type { TraceFilters } from "@bitfab/api"
import type { ReactNode } from "react"
import { keyIn, type UrlState, useUrlState } from "../../lib/url-state"
import { optionsOf } from "../../ui/fields"
import { FilterCheckbox, FilterSelect, FilterText, SearchBox } from "../../ui/filters"
import { Notice } from "../../ui/notice"
import { FailureFilter } from "./failure-filter"
import { FunctionFilter } from "./function-filter"
import { LinkedFilters, linkedFiltersOf } from "./linked-filters"

const DAY_MS = 86_400_000
/** A comma starts a new pair only where a key and its equals sign follow. */
const BETWEEN_PAIRS = /,(?=[^,=]+=)/

type Presets = Record<string, { label: string; filters: TraceFilters }>

const STATUSES: Presets = {
  failed: { label: "Failed", filters: { threw: true } },
  errors: { label: "Any span threw", filters: { errorsOnly: true } },
  completed: { label: "Succeeded", filters: { status: "completed", threw: false } },
  pending: { label: "Running", filters: { status: "pending" } },
  incomplete: { label: "Incomplete", filters: { incomplete: true } },
}
const VERDICTS: Presets = {
  fail: { label: "Failing", filters: { verdictResult: false } },
  pass: { label: "Passing", filters: { verdictResult: true } },
  human: { label: "Judged by a person", filters: { verdictSource: "human" } },
}
const PERIODS = {
  1: { label: "Last 24 hours" },
  7: { label: "Last 7 days" },
  30: { label: "Last 30 days" },
}

/** Text with no equals sign is a key with an empty value, so a half-typed filter widens nothing. */
function readPairs(text: string): Record<string, string> {
  const pairs = text.split(BETWEEN_PAIRS).map((pair) => {
    const [key = "", ...value] = pair.split("=")
    return [key.trim(), value.join("=").trim()]
  })
  return Object.fromEntries(pairs)
}

export function filtersOf(state: UrlState): TraceFilters {
  const { status = "", verdict = "" } = state
  const period = keyIn<string>(PERIODS, state.days)
  return {
    traceFunctionKey: state.fn,
    searchQuery: state.q,
    sessionId: state.session,
    calledTool: state.tool,
    callerMetadata: state.metadata ? readPairs(state.metadata) : undefined,
    failedGrader: state.failedGrader === "true" || undefined,
    failedGraderId: state.failedGraderId,
    includeReplays: state.replays === "true",
    createdAfter: period && new Date(Date.now() - Number(period) * DAY_MS).toISOString(),
    ...linkedFiltersOf(state),
    ...STATUSES[status]?.filters,
    ...VERDICTS[verdict]?.filters,
  }
}

export function TraceFilterBar(): ReactNode {
  const [{ q, metadata }, update] = useUrlState()
  return (
    <>
      <div className="row-wrap">
        <SearchBox label="Search traces" value={q} onChange={(text) => update({ q: text })} />
        <FunctionFilter />
        <FilterSelect label="Status" name="status" any="Any status" options={optionsOf(STATUSES)} />
        <FilterSelect
          label="Verdict"
          name="verdict"
          any="Any verdict"
          options={optionsOf(VERDICTS)}
        />
        <FilterSelect label="Period" name="days" any="Any time" options={optionsOf(PERIODS)} />
        <FilterText label="Tool called" name="tool" />
        <FilterText label="Session" name="session" />
        <FilterText label="Metadata" name="metadata" placeholder="Metadata: key=value" />
        <FailureFilter />
        <FilterCheckbox label="Replays" name="replays" />
        <LinkedFilters />
      </div>
      {metadata && !metadata.includes("=") && (
        <Notice>Write metadata as key=value, with commas between pairs.</Notice>
      )}
    </>
  )
}
