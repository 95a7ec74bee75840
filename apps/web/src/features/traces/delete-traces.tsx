import type { TraceSummary } from "@bitfab/api"
import { Trash2 } from "lucide-react"
import type { ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import { plural } from "../../lib/format"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { toast } from "../../ui/toasts"
import { idBatches } from "./id-batches"

interface DeleteTracesProps {
  traces: TraceSummary[]
  /** Runs before the page is read again, so that it can leave a trace that is gone. */
  onDeleted?: () => unknown
}

export function DeleteTraces({ traces, onDeleted }: DeleteTracesProps): ReactNode {
  const remove = useWrite("POST /traces/delete", onDeleted)

  async function submit(): Promise<void> {
    let deleted = 0
    for (const traceIds of idBatches(traces)) {
      deleted += (await remove.mutateAsync({ traceIds })).deletedTraces
    }
    toast(`Deleted ${plural(deleted, "trace")}, counting replays.`)
  }

  return (
    <FormDialog
      trigger={<Button variant="danger" icon={Trash2} aria-label="Delete" />}
      title={`Delete ${plural(traces.length, "trace")} for good?`}
      description="Spans, assertions, verdicts and replays are deleted too. This cannot be undone."
      submitLabel="Delete for good"
      isDestructive
      onSubmit={submit}
    />
  )
}
