import type { UseQueryResult } from "@tanstack/react-query"
import clsx from "clsx"
import { CircleAlert, type LucideIcon, SearchX } from "lucide-react"
import type { ReactNode } from "react"
import { describeError, statusOf } from "../api/errors"
import { refreshAll } from "../api/hooks"
import { Button } from "./button"
import styles from "./states.module.css"

interface EmptyProps {
  icon?: LucideIcon
  title: string
  action?: ReactNode
  children?: ReactNode
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className={clsx("stack", styles.empty)}>
      {Icon && <Icon />}
      <strong>{title}</strong>
      {children && <p className="muted prose">{children}</p>}
      {action}
    </div>
  )
}

export function Loading(): ReactNode {
  return (
    <div className={clsx("stack", styles.loading)} role="status" aria-label="Loading">
      <div />
      <div />
      <div />
    </div>
  )
}

export function Failure({ error, retry }: { error: unknown; retry: () => void }): ReactNode {
  const isMissing = statusOf(error) === 404
  return (
    <div role="alert" data-failed-read>
      <Empty
        icon={isMissing ? SearchX : CircleAlert}
        title={isMissing ? "Not found" : "This could not be loaded"}
        action={!isMissing && <Button onClick={() => retry()}>Try again</Button>}
      >
        {describeError(error)}
      </Empty>
    </div>
  )
}

/** The answer to an earlier question, kept up while the next one loads. It cannot be acted on. */
export function Outgoing({ when, children }: { when: boolean; children: ReactNode }): ReactNode {
  return (
    <>
      {when && <span className="visually-hidden" role="status" aria-label="Loading" />}
      <div className={styles.outgoing} inert={when}>
        {children}
      </div>
    </>
  )
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, "data" | "error">
  children: (data: Data) => ReactNode
}

/** A query's loading and error states, and then its data. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  // What was read before stays up through a failed refresh, unless it has been deleted since.
  if (query.data !== undefined && statusOf(query.error) !== 404) return children(query.data)
  return query.error ? <Failure error={query.error} retry={refreshAll} /> : <Loading />
}
