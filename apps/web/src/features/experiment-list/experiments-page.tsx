import type { ExperimentGroupBucket } from "@bitfab/api"
import { Link } from "@tanstack/react-router"
import { FlaskConical } from "lucide-react"
import type { ReactNode } from "react"
import { usePages } from "../../api/hooks"
import { plural } from "../../lib/format"
import { LoadMore } from "../../ui/load-more"
import { Card, Page, Section } from "../../ui/page"
import { Empty, Loaded } from "../../ui/states"
import { ReplayCommand } from "../datasets/replay-command"
import { isLive } from "../experiment/queries"
import { ExperimentFilterBar, UNGROUPED, useExperimentFilters } from "./experiment-filters"
import { RunsTable } from "./runs-table"
import { Trend, trendOf } from "./trend"

function Bucket({ group, experiments, experimentCount }: ExperimentGroupBucket): ReactNode {
  const title = group ? (group.name ?? "Unnamed group") : "Ungrouped"
  const points = trendOf(experiments)
  const actions = (
    <>
      {points.length > 1 && (
        <>
          <span className="small muted nowrap">Pass rate</span>
          <Trend points={points} size="small" />
        </>
      )}
      <Link
        className="link small figures"
        to="/experiments/groups/$groupId"
        params={{ groupId: group?.id ?? UNGROUPED }}
        search
      >
        {experimentCount > experiments.length && "All "}
        {plural(experimentCount, "run")}
      </Link>
    </>
  )
  return (
    <Section title={title} note={group?.notes} actions={actions}>
      <RunsTable label={title} runs={experiments} />
    </Section>
  )
}

function NoExperiments({ isFiltered }: { isFiltered: boolean }): ReactNode {
  return (
    <Card>
      {isFiltered ? (
        <Empty title="No experiment matches" />
      ) : (
        <Empty icon={FlaskConical} title="No experiments yet" action={<ReplayCommand />}>
          An experiment replays recorded traces against your current code, and tells what it fixed
          and what it broke.
        </Empty>
      )}
    </Card>
  )
}

export function ExperimentsPage(): ReactNode {
  const filters = useExperimentFilters()
  const query = usePages(
    "GET /experimentGroups",
    { ...filters, experimentsPerGroup: 8, limit: 6 },
    {
      keepPrevious: true,
      follow: true,
      pollWhile: ([page]) => !!page?.groups.some(({ experiments }) => experiments.some(isLive)),
    },
  )
  return (
    <Page title="Experiments">
      <ExperimentFilterBar />
      <Loaded query={query}>
        {(pages) => {
          const buckets = pages.flatMap(({ groups }) => groups)
          return buckets.length === 0 ? (
            <NoExperiments isFiltered={Object.values(filters).some(Boolean)} />
          ) : (
            buckets.map((bucket) => <Bucket key={bucket.group?.id ?? UNGROUPED} {...bucket} />)
          )
        }}
      </Loaded>
      <LoadMore query={query} />
    </Page>
  )
}
