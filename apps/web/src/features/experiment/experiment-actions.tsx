import type { ExperimentOverview } from "@bitfab/api"
import type { ReactNode } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { isRerunning, RerunGraders } from "../graders/rerun-graders"
import { BaselinePicker } from "./baseline-picker"
import { NameDialog } from "./name-dialog"

function Regrade({ experimentId }: { experimentId: string }): ReactNode {
  const start = useWrite("POST /experiments/:experimentId/rerunGraders")
  const status = useRead(
    "GET /experiments/:experimentId/rerunGraders",
    { experimentId, latest: true },
    { pollWhile: isRerunning },
  )
  return (
    <RerunGraders
      what="this experiment's replays"
      status={status.data}
      start={() => start.mutateAsync({ experimentId })}
    />
  )
}

export function ExperimentActions({ overview }: { overview: ExperimentOverview }): ReactNode {
  const { experiment, graders } = overview
  const { id: experimentId, status } = experiment
  const update = useWrite("PATCH /experiments/:experimentId")
  return (
    <>
      <BaselinePicker overview={overview} />
      {(status === "pending" || status === "interrupted") && (
        <FormDialog
          trigger={<Button>Mark finished</Button>}
          title="Mark this experiment finished?"
          description="The replays that have arrived are graded. The rest stay not compared, and it can no longer be resumed."
          submitLabel="Mark finished"
          onSubmit={() => update.mutateAsync({ experimentId, status: "completed" })}
        />
      )}
      {status === "completed" && graders.some(({ external }) => !external) && (
        <Regrade experimentId={experimentId} />
      )}
      <NameDialog
        title="Edit experiment"
        saved={experiment}
        save={(edit) => update.mutateAsync({ experimentId, ...edit })}
      />
    </>
  )
}
