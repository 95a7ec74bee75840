import clsx from "clsx"
import { ChevronRight } from "lucide-react"
import type { ReactNode } from "react"
import styles from "./disclosure.module.css"
import { useDraft } from "./form-draft"

interface DisclosureProps {
  summary: string
  startsOpen?: boolean
  children: ReactNode
}

export function Disclosure({ summary, startsOpen, children }: DisclosureProps): ReactNode {
  const [wasOpen, note] = useDraft<boolean>(summary)
  return (
    <details open={wasOpen ?? startsOpen} onToggle={(event) => note(event.currentTarget.open)}>
      <summary className={clsx("row", styles.summary)}>
        <ChevronRight />
        <span className="truncate">{summary}</span>
      </summary>
      <div className={clsx("stack", styles.body)}>{children}</div>
    </details>
  )
}
