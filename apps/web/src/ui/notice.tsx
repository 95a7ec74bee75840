import { CircleAlert, Info } from "lucide-react"
import type { ReactNode } from "react"
import { describeError } from "../api/errors"
import styles from "./notice.module.css"
import type { Tone } from "./tone"

interface NoticeProps {
  tone?: Tone
  title?: string
  role?: "alert" | "status"
  action?: ReactNode
  children?: ReactNode
}

export function Notice({
  tone = "neutral",
  title,
  role,
  action,
  children,
}: NoticeProps): ReactNode {
  return (
    <div className={styles.notice} data-tone={tone} role={role}>
      {tone === "bad" || tone === "warn" ? <CircleAlert /> : <Info />}
      <div className="grow prose">
        {title && <strong className="toned">{title} </strong>}
        {children}
      </div>
      {action}
    </div>
  )
}

export function ErrorNotice({ error }: { error: Error | null | undefined }): ReactNode {
  return (
    error && (
      <Notice tone="bad" role="alert">
        {describeError(error)}
      </Notice>
    )
  )
}
