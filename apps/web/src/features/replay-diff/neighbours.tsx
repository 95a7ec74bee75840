import { useNavigate } from "@tanstack/react-router"
import { type ReactNode, useEffect, useState } from "react"
import { Button } from "../../ui/button"
import { listState, useExperimentTraces } from "../experiment/queries"

/** Steps through the list that this page was opened from. */
export function Neighbours({
  experimentId,
  traceId,
}: Record<"experimentId" | "traceId", string>): ReactNode {
  const navigate = useNavigate()
  const { data, hasNextPage, fetchNextPage } = useExperimentTraces(experimentId)
  const listed = data?.flatMap(({ traces }) => traces.map((trace) => trace.traceId)) ?? []
  // A verdict given here can move this trace, or take it off the list, so the order is kept as found.
  const [found, setFound] = useState<string[]>()
  const ids = found ?? listed
  const at = ids.indexOf(traceId)
  const [previous, next] = [ids[at - 1], ids[at + 1]]
  const isLastLoaded = at >= 0 && !next && hasNextPage
  if (!found && at >= 0 && !isLastLoaded) setFound(listed)
  useEffect(() => {
    if (isLastLoaded) fetchNextPage()
  }, [isLastLoaded, fetchNextPage])

  function open(id: string | undefined): void {
    if (!id) return
    navigate({
      to: "/experiments/$experimentId/traces/$traceId",
      params: { experimentId, traceId: id },
      search: listState,
    })
  }

  return (
    <>
      <Button isRepeatable shortcut="K" disabled={!previous} onClick={() => open(previous)}>
        Previous
      </Button>
      <Button isRepeatable shortcut="J" disabled={!next} onClick={() => open(next)}>
        Next
      </Button>
    </>
  )
}
