import type { Experiment, ExperimentOverview } from "@bitfab/api"
import type { ReactNode } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { FilterSelect } from "../../ui/filters"
import { isRerunning, RerunGraders } from "../graders/rerun-graders"
import { experimentName } from "./labels"
import { NameDialog } from "./name-dialog"

function BaselineFilter({ experiment }: { experiment: Experiment }): ReactNode {
  const traceFunctionKey = experiment.traceFunctionKey ?? undefined
  const runs = useRead("GET /experiments", { traceFunctionKey, limit: 50 }).data?.experiments ?? []
  const options = runs
    .filter(({ id }) => id !== experiment.id)
    .map((run) => ({ value: run.id, label: `Against ${experimentName(run)}` }))
  if (options.length === 0) return null
  const any = experiment.baselineExperimentId ? "Against its baseline" : "Against the originals"
  return <FilterSelect label="Baseline" name="baseline" any={any} options={options} />
}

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
      <BaselineFilter experiment={experiment} />
      {(status === "pending" || status === "interrupted") && (
        <FormDialog
          trigger={<Button>Mark finished</Button>}
          title="Mark this experiment finished?"
          description="The replays that have arrived are graded. It can no longer be resumed."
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
