// The filters that a link from the overview sets. They have no field, so each shows as a button.

import type { TraceFilters } from "@bitfab/api"
import { X } from "lucide-react"
import type { ReactNode } from "react"
import { formatDuration, formatMoment } from "../../lib/format"
import { type UrlState, useUrlState } from "../../lib/url-state"
import { Button } from "../../ui/button"

const LABELS = {
  from: (time) => `From ${formatMoment(time)}`,
  to: (time) => `Before ${formatMoment(time)}`,
  seeded: (value) => (value === "true" ? "Seeded" : "Not seeded"),
  cost: (value) => `Cost ${value}`,
  minDurationMs: (ms) => `Took ${formatDuration(Number(ms))} or more`,
} satisfies { [Name in keyof UrlState]: (value: string) => string }

/** A value that makes no sense is sent as it is, and the server says what is wrong with it. */
export function linkedFiltersOf(state: UrlState): TraceFilters {
  const { from, to, seeded, cost, minDurationMs } = state
  return {
    ...(from && { createdAfter: from }),
    createdBefore: to,
    seeded: seeded ? seeded === "true" : undefined,
    cost: cost as TraceFilters["cost"],
    minDurationMs: minDurationMs ? Number(minDurationMs) : undefined,
  }
}

export function LinkedFilters(): ReactNode {
  const [state, update] = useUrlState()
  return Object.entries(LABELS).map(([name, labelOf]) => {
    const value = state[name as keyof typeof LABELS]
    return (
      value && (
        <Button
          key={name}
          icon={X}
          title="Remove this filter"
          onClick={() => update({ [name]: undefined })}
        >
          {labelOf(value)}
        </Button>
      )
    )
  })
}
