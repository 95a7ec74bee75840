import type { DeletionPreview, TraceSummary } from "@bitfab/api"
import { Trash2 } from "lucide-react"
import type { ReactNode } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { plural } from "../../lib/format"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { Notice } from "../../ui/notice"
import { Loaded } from "../../ui/states"
import { toast } from "../../ui/toasts"
import { idBatches } from "./id-batches"

interface DeleteTracesProps {
  traces: TraceSummary[]
  /** Runs before the page is read again, so that it can leave a trace that is gone. */
  onDeleted?: () => unknown
}

function lossesOf({ replays, assertions, scenarios, datasets }: DeletionPreview): string[] {
  const counts = Object.entries({ replay: replays, assertion: assertions, scenario: scenarios })
  return [
    ...counts.filter(([, count]) => count > 0).map(([noun, count]) => plural(count, noun)),
    ...datasets.map(
      ({ name, golden, traceCount }) =>
        `${plural(traceCount, "member")} of the ${golden ? "golden " : ""}dataset ${name}`,
    ),
  ]
}

function Losses({ traces }: Pick<DeleteTracesProps, "traces">): ReactNode {
  const query = useRead("POST /traces/previewDeletion", { traceIds: traces.map(({ id }) => id) })
  return (
    <Loaded query={query}>
      {(preview) => {
        const losses = lossesOf(preview)
        if (losses.length === 0)
          return <p>No replay, assertion, scenario or dataset is affected.</p>
        return (
          <Notice tone="warn" title="Also deleted:">
            {losses.map((loss) => `\n${loss}`)}
          </Notice>
        )
      }}
    </Loaded>
  )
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
      description="Spans and verdicts are deleted too. This cannot be undone."
      submitLabel="Delete for good"
      isDestructive
      onSubmit={submit}
    >
      <Losses traces={traces} />
    </FormDialog>
  )
}
