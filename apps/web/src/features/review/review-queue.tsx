import type { UseInfiniteQueryResult } from "@tanstack/react-query"
import { type ReactNode, useEffect } from "react"
import { useRead } from "../../api/hooks"
import { personName } from "../../lib/format"
import { useUrlState } from "../../lib/url-state"
import { useShortcut } from "../../lib/use-shortcut"
import { LoadMore } from "../../ui/load-more"
import { Card, Panes } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { VirtualList } from "../../ui/virtual-list"
import styles from "./review.module.css"
import { type QueuedAssertion, ReviewItem } from "./review-item"
import type { ReviewSteps } from "./use-review-steps"

function Entry({ assertion, traceName, category, assignee }: QueuedAssertion): ReactNode {
  return (
    <div className={styles.item}>
      <div className="truncate">{assertion}</div>
      <div className="truncate small muted">
        {[traceName, category?.title, assignee && personName(assignee)].filter(Boolean).join(" · ")}
      </div>
    </div>
  )
}

interface ReviewQueueProps {
  /** As last read, with those that have just been decided. */
  listed: QueuedAssertion[]
  query: UseInfiniteQueryResult
  steps: ReviewSteps
  empty: ReactNode
}

export function ReviewQueue({ listed, query, steps, empty }: ReviewQueueProps): ReactNode {
  const [{ assertion: pinnedId }, update] = useUrlState()
  const assertions = listed.filter((assertion) => !steps.isDecided(assertion))
  const selectedId = pinnedId ?? assertions[0]?.id
  const at = assertions.findIndex(({ id }) => id === selectedId)
  // The selected assertion stays on screen even when it is not in the list, or leaves it.
  const alone = useRead(
    "GET /assertions/:assertionId",
    { assertionId: selectedId ?? "" },
    { enabled: !!selectedId },
  )
  const row = listed.find(({ id }) => id === selectedId)

  // Once it is in the address, no refresh can put another assertion under the reviewer's keys.
  const needsPinning = !pinnedId && selectedId !== undefined && !query.isPlaceholderData
  useEffect(() => {
    if (needsPinning) update({ assertion: selectedId })
  })

  function select(assertion: QueuedAssertion | undefined): void {
    update({ assertion: assertion?.id })
    if (assertion === assertions.at(-1) && query.hasNextPage) query.fetchNextPage()
  }
  useShortcut("j", () => assertions[at + 1] && select(assertions[at + 1]))
  useShortcut("k", () => assertions[at - 1] && select(assertions[at - 1]))

  if (!selectedId) return <Card>{empty}</Card>
  return (
    <Panes>
      <div className={styles.queue}>
        {assertions.length === 0 ? (
          empty
        ) : (
          <VirtualList
            label="Assertions"
            kind="listbox"
            rows={assertions}
            rowHeight={56}
            selected={at}
            onSelect={select}
          >
            {(assertion) => <Entry {...assertion} />}
          </VirtualList>
        )}
        <LoadMore query={query} />
      </div>
      <Loaded query={row ? { data: { assertion: row }, error: null } : alone}>
        {({ assertion }) => (
          <ReviewItem
            key={assertion.id}
            assertion={assertion}
            route={(routing) => steps.route(assertion, routing)}
            decide={(state) => {
              if (steps.isDecided(assertion)) return
              steps.decide(assertion, state)
              if (at >= 0) select(assertions[at + 1] ?? assertions[at - 1])
            }}
          />
        )}
      </Loaded>
    </Panes>
  )
}
