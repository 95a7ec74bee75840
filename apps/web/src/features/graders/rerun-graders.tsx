import type { GraderRerun } from "@bitfab/api"
import { RotateCw } from "lucide-react"
import type { ReactNode } from "react"
import { useRefreshOnChange, useWrite } from "../../api/hooks"
import { formatCount, plural } from "../../lib/format"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import styles from "./rerun-graders.module.css"

interface Status {
  run: GraderRerun | null
}

export function isRerunning({ run }: Status): boolean {
  return run?.status === "pending" || run?.status === "running"
}

function Progress({ run: { status, progress, result, error } }: { run: GraderRerun }): ReactNode {
  if (status === "errored") {
    return (
      <Badge label={`Grading did not finish: ${error}`} title={error ?? undefined} tone="bad" />
    )
  }
  if (result) return <Badge label={`Graded ${plural(result.tracesGraded, "trace")}`} tone="good" />
  const done =
    progress && ` ${formatCount(progress.completedTraces)} of ${formatCount(progress.totalTraces)}`
  return <Badge label={`Grading${done ?? ""}`} tone="accent" />
}

interface RerunGradersProps {
  what: string
  status: Status | undefined
  start: () => Promise<unknown>
}

export function RerunGraders({ what, status, start }: RerunGradersProps): ReactNode {
  useRefreshOnChange(status && `${status.run?.id} ${status.run?.status}`)
  const cancel = useWrite("POST /graderReruns/:runId/cancel")
  const runId = status && isRerunning(status) && status.run?.id
  return (
    <>
      {status?.run && (
        <span role="status" className={styles.progress}>
          <Progress run={status.run} />
        </span>
      )}
      {runId && <Button onClick={() => cancel.mutate({ runId })}>Cancel grading</Button>}
      <FormDialog
        trigger={<Button icon={RotateCw}>Re-run graders</Button>}
        title="Re-run the graders?"
        description={`The rules and the judge model grade ${what} again, which replaces their earlier verdicts. A person's verdict stays, unless the grader has been edited.`}
        submitLabel="Re-run"
        onSubmit={start}
      />
    </>
  )
}
