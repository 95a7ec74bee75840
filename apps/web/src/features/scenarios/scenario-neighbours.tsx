import { useNavigate } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { useRead } from "../../api/hooks"
import { keyIn, useUrlState } from "../../lib/url-state"
import { Button } from "../../ui/button"
import { QUEUES } from "./labels"

/** Steps through the list that this page was opened from, whose filters are in its address. */
export function ScenarioNeighbours({ scenarioId }: { scenarioId: string }): ReactNode {
  const navigate = useNavigate()
  const [{ fn, queue }] = useUrlState()
  const list = { scenarioId, traceFunctionKey: fn, queue: keyIn(QUEUES, queue) }
  const { data } = useRead("GET /scenarios/:scenarioId/neighbours", list)
  const step = (label: string, shortcut: string, id: string | null | undefined): ReactNode => (
    <Button
      shortcut={shortcut}
      isRepeatable
      disabled={!id}
      onClick={() =>
        id && navigate({ to: "/scenarios/$scenarioId", params: { scenarioId: id }, search: true })
      }
    >
      {label}
    </Button>
  )
  return (
    <>
      {step("Previous", "K", data?.previousId)}
      {step("Next", "J", data?.nextId)}
    </>
  )
}
