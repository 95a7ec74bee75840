import { useNavigate, useSearch } from "@tanstack/react-router"

type ParameterName =
  | "archived"
  | "assertion"
  | "assignee"
  | "attempt"
  | "baseline"
  | "branch"
  | "category"
  | "class"
  | "cost"
  | "dataset"
  | "days"
  | "failedGrader"
  | "failedGraderId"
  | "fn"
  | "from"
  | "metadata"
  | "minDurationMs"
  | "q"
  | "queue"
  | "reason"
  | "replays"
  | "seeded"
  | "session"
  | "span"
  | "state"
  | "status"
  | "tab"
  | "to"
  | "tool"
  | "verdict"

/** Filters and selections live in the address, so that every view can be linked to. */
export type UrlState = Partial<Record<ParameterName, string>>

// The router's own format reads `q=007` as a number. Here every value is text.
export function parseSearch(search: string): UrlState {
  return Object.fromEntries(new URLSearchParams(search))
}

export function stringifySearch(state: UrlState): string {
  const search = new URLSearchParams(Object.entries(state).filter(([, value]) => value))
  return search.size > 0 ? `?${search}` : ""
}

export function useUrlState(): [UrlState, (change: UrlState) => void] {
  const state = useSearch({ from: "__root__" })
  const navigate = useNavigate()

  function update(change: UrlState): void {
    const search = (current: UrlState): UrlState => ({ ...current, ...change })
    navigate({ to: ".", search, replace: true, resetScroll: false })
  }

  return [state, update]
}

/** A value from the address, if it is one of a table's keys. */
export function keyIn<Key extends string>(
  table: Record<Key, unknown>,
  value: string | undefined,
): Key | undefined {
  return value !== undefined && Object.hasOwn(table, value) ? (value as Key) : undefined
}
