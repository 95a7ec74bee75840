import type { Experiment, ExperimentOverview } from "@bitfab/api"
import { Link, useParams } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { useRefreshOnChange } from "../../api/hooks"
import { Facts } from "../../ui/facts"
import { Page, Section } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { Time } from "../../ui/time"
import { DatasetLinks } from "../datasets/dataset-links"
import { StatusBadge } from "./badges"
import { Breakdown } from "./breakdown"
import { CodeChange } from "./code-change"
import { Conclusion } from "./conclusion"
import { Departures } from "./departures"
import { ExperimentActions } from "./experiment-actions"
import { ExperimentNotices } from "./experiment-notices"
import { ExperimentTraces } from "./experiment-traces"
import { runnerOf, Shas } from "./git-state"
import { experimentName } from "./labels"
import { NotCompared } from "./not-compared"
import { isLive, useOverview } from "./queries"
import { UsageTable } from "./usage"

function ExperimentFacts({ experiment }: { experiment: Experiment }): ReactNode {
  const { datasetIds, datasetNames, experimentGroupId: groupId, metadata } = experiment
  const facts = {
    Function: experiment.traceFunctionKey,
    Dataset: datasetIds.length > 0 && (
      <DatasetLinks datasets={datasetIds.map((id, at) => ({ id, name: datasetNames[at] }))} />
    ),
    Group: groupId && (
      <Link className="link" to="/experiments/groups/$groupId" params={{ groupId }}>
        {experiment.experimentGroupName ?? "Unnamed group"}
      </Link>
    ),
    "Run by": runnerOf(experiment),
    Started: <Time value={experiment.createdAt} />,
    Branch: experiment.gitBranch,
    Code: experiment.experimentSha && <Shas experiment={experiment} />,
    Tags: Object.entries(metadata)
      .map((pair) => pair.join("="))
      .join(", "),
  }
  return (
    <>
      <Facts facts={facts} />
      {experiment.notes && <p className="prose">{experiment.notes}</p>}
    </>
  )
}

function Overview({
  overview,
  isOutgoing,
}: {
  overview: ExperimentOverview
  isOutgoing: boolean
}): ReactNode {
  const { experiment, comparison } = overview
  useRefreshOnChange(isLive(overview))
  return (
    <Page
      title={experimentName(experiment)}
      parent={<Link to="/experiments">Experiments</Link>}
      badges={<StatusBadge run={overview} />}
      actions={<ExperimentActions overview={overview} />}
      summary={<ExperimentFacts experiment={experiment} />}
    >
      <ExperimentNotices overview={overview} />
      <Conclusion overview={overview} />
      <NotCompared overview={overview} />
      <Departures overview={overview} />
      <ExperimentTraces overview={overview} isOutgoing={isOutgoing} />
      <div className="columns-wide">
        <Breakdown overview={overview} />
        <Section
          title="Tokens and duration"
          note="One attempt at each trace; mocked calls use none"
        >
          <UsageTable
            before={comparison.baselineUsage}
            after={comparison.usage}
            headers={["Baseline", "This run"]}
          />
        </Section>
      </div>
      <CodeChange experiment={experiment} />
    </Page>
  )
}

export function ExperimentPage(): ReactNode {
  const { experimentId } = useParams({ from: "/experiments/$experimentId" })
  const query = useOverview(experimentId)
  return (
    <Loaded query={query}>
      {(overview) => <Overview overview={overview} isOutgoing={query.isPlaceholderData} />}
    </Loaded>
  )
}
