import type { ExperimentGroup } from "@bitfab/api"
import { Link, useParams } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { usePages, useRead, useWrite } from "../../api/hooks"
import { LoadMore } from "../../ui/load-more"
import { Card, Page, Section } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { NameDialog } from "../experiment/name-dialog"
import { isLive } from "../experiment/queries"
import { ExperimentFilterBar, UNGROUPED, useExperimentFilters } from "./experiment-filters"
import { RunsTable } from "./runs-table"
import { Trend, trendOf } from "./trend"

function Runs({ group }: { group?: ExperimentGroup }): ReactNode {
  const save = useWrite("POST /experimentGroups")
  const membership = group ? { experimentGroupId: group.id } : { ungrouped: true }
  const query = usePages(
    "GET /experiments/summaries",
    { ...useExperimentFilters(), ...membership },
    { keepPrevious: true, follow: true, pollWhile: ([page]) => !!page?.experiments.some(isLive) },
  )
  const runs = query.data?.flatMap(({ experiments }) => experiments) ?? []
  const points = trendOf(runs)
  return (
    <Page
      title={group ? (group.name ?? "Unnamed group") : "Ungrouped"}
      parent={<Link to="/experiments">Experiments</Link>}
      summary={group?.notes && <p className="prose">{group.notes}</p>}
      actions={
        group && (
          <NameDialog
            title="Edit group"
            saved={group}
            save={(edit) => save.mutateAsync({ experimentGroupId: group.id, ...edit })}
          />
        )
      }
    >
      <ExperimentFilterBar />
      {points.length > 1 && (
        <Section title="Pass rate" note="Oldest run first">
          <Card padded>
            <Trend points={points} size="large" />
            {points.some(({ gaps }) => gaps) && (
              <p className="small muted">A hollow point has traces that were not compared.</p>
            )}
          </Card>
        </Section>
      )}
      <Loaded query={query}>{() => <RunsTable label="Runs" runs={runs} />}</Loaded>
      <LoadMore query={query} />
    </Page>
  )
}

export function GroupPage(): ReactNode {
  const { groupId } = useParams({ from: "/experiments/groups/$groupId" })
  const query = useRead(
    "GET /experimentGroups/:experimentGroupId",
    { experimentGroupId: groupId, limit: 1 },
    { enabled: groupId !== UNGROUPED },
  )
  if (groupId === UNGROUPED) return <Runs />
  return <Loaded query={query}>{({ group }) => <Runs group={group} />}</Loaded>
}
