import { type ReactNode, useSyncExternalStore } from "react"
import { queryClient } from "../api/client"
import { describeError, statusOf } from "../api/errors"
import { refreshAll } from "../api/hooks"
import { Button } from "../ui/button"
import { Notice } from "../ui/notice"
import styles from "./shell.module.css"

const cache = queryClient.getQueryCache()

function subscribe(onChange: () => void): () => void {
  // The cache also reports while other components render, when React takes no updates.
  return cache.subscribe(() => queueMicrotask(onChange))
}

/** A record that is not there is an answer, which its own page shows. */
function firstFailure(): Error | null | undefined {
  const errors = cache
    .findAll({ type: "active", predicate: ({ meta }) => !meta?.showsOwnFailure })
    .map(({ state }) => state.error)
  return errors.find((error) => error && statusOf(error) !== 404)
}

/** Covers the reads that show no failure of their own: a refresh, or the options of a filter. */
export function FailedReads(): ReactNode {
  const error = useSyncExternalStore(subscribe, firstFailure)
  if (!error) return null
  return (
    <div className={styles.failedReads}>
      <Notice
        tone="warn"
        role="status"
        title="This page may be out of date."
        action={<Button onClick={refreshAll}>Try again</Button>}
      >
        {describeError(error)}
      </Notice>
    </div>
  )
}
