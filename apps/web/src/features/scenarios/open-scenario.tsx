import { useNavigate } from "@tanstack/react-router"
import { Clapperboard } from "lucide-react"
import type { ReactNode } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"

/** Leads to a trace's scenario, or offers to make one. */
export function OpenScenario({ traceId }: { traceId: string }): ReactNode {
  const navigate = useNavigate()
  const open = ({ scenario }: { scenario: { id: string } }): Promise<void> =>
    navigate({ to: "/scenarios/$scenarioId", params: { scenarioId: scenario.id } })
  const create = useWrite("POST /scenarios", open)
  const { data } = useRead("GET /traces/:traceId/scenario", { traceId })
  if (data) {
    return (
      <Button icon={Clapperboard} onClick={() => open(data)}>
        Open scenario
      </Button>
    )
  }
  return (
    <FormDialog
      trigger={<Button icon={Clapperboard}>Make scenario</Button>}
      title="Make a scenario of this trace?"
      description="Its input becomes the trigger, its output and calls the actual outcome, and it joins the inbox of scenarios to review."
      submitLabel="Make scenario"
      onSubmit={() => create.mutateAsync({ traceId })}
    />
  )
}
