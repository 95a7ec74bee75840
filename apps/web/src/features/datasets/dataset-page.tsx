import type { Dataset, TraceSummary } from "@bitfab/api"
import { Link, useParams } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { usePages, useRead, useWrite } from "../../api/hooks"
import { plural } from "../../lib/format"
import { useUrlState } from "../../lib/url-state"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { Facts } from "../../ui/facts"
import { LoadMore } from "../../ui/load-more"
import { Page } from "../../ui/page"
import { Empty, Loaded } from "../../ui/states"
import { Tabs } from "../../ui/tabs"
import { AddAssertion } from "../assertions/add-assertion"
import { RunsTable } from "../experiment-list/runs-table"
import { idBatches } from "../traces/id-batches"
import { TraceTable } from "../traces/trace-table"
import { DatasetCoverage } from "./dataset-coverage"
import { DatasetBadges, DatasetDialog } from "./dataset-dialog"
import { DatasetGraders } from "./dataset-graders"
import { ReplayCommand } from "./replay-command"

function Members({
  dataset: { id: datasetId, traceFunctionKey },
}: {
  dataset: Dataset
}): ReactNode {
  const query = usePages("POST /traces/list", { datasetId, includeReplays: true })
  const remove = useWrite("POST /datasets/:datasetId/removeTraces")

  async function removeAll(traces: TraceSummary[]): Promise<void> {
    for (const traceIds of idBatches(traces)) await remove.mutateAsync({ datasetId, traceIds })
  }

  return (
    <TraceTable
      query={query}
      actions={(traces) => (
        <>
          <AddAssertion traces={traces} />
          <FormDialog
            trigger={<Button variant="danger">Remove from dataset</Button>}
            title={`Remove ${plural(traces.length, "trace")} from this dataset?`}
            description="The traces themselves are kept."
            submitLabel="Remove"
            isDestructive
            onSubmit={() => removeAll(traces)}
          />
        </>
      )}
      empty={
        <Empty title="This dataset is empty">
          Tick the ones you want in{" "}
          <Link className="link" to="/traces" search={{ fn: traceFunctionKey }}>
            this function's traces
          </Link>
          .
        </Empty>
      }
    />
  )
}

function Experiments({ datasetId }: { datasetId: string }): ReactNode {
  const query = usePages("GET /experiments/summaries", { datasetId })
  return (
    <>
      <ReplayCommand datasetId={datasetId} />
      <Loaded query={query}>
        {(pages) => (
          <RunsTable label="Experiments" runs={pages.flatMap((page) => page.experiments)} />
        )}
      </Loaded>
      <LoadMore query={query} />
    </>
  )
}

function Archive({ dataset }: { dataset: Dataset }): ReactNode {
  const update = useWrite("PATCH /datasets/:datasetId")
  const { id: datasetId, version } = dataset
  if (dataset.archived) {
    const restore = { datasetId, archived: false, expectedVersion: version }
    return <Button onClick={() => update.mutate(restore)}>Restore</Button>
  }
  return (
    <FormDialog
      trigger={<Button>Archive</Button>}
      title={`Archive ${dataset.name}?`}
      description="It leaves the lists of datasets. Its traces and experiments stay, a replay that names its id still runs, and you can restore it."
      submitLabel="Archive dataset"
      isDestructive
      version={version}
      onSubmit={(_form, expectedVersion) =>
        update.mutateAsync({ datasetId, archived: true, expectedVersion })
      }
    />
  )
}

export function DatasetPage(): ReactNode {
  const [{ tab }, update] = useUrlState()
  const query = useRead("GET /datasets/:datasetId", useParams({ from: "/datasets/$datasetId" }))
  return (
    <Loaded query={query}>
      {({ dataset }) => (
        <Page
          title={dataset.name}
          parent={<Link to="/datasets">Datasets</Link>}
          badges={<DatasetBadges dataset={dataset} />}
          actions={
            <>
              <Archive dataset={dataset} />
              <DatasetDialog trigger={<Button>Edit</Button>} saved={dataset} />
            </>
          }
          summary={
            <>
              <Facts
                facts={{ Function: dataset.traceFunctionKey, Id: <code>{dataset.id}</code> }}
              />
              {dataset.description && <p className="prose">{dataset.description}</p>}
            </>
          }
        >
          <Tabs
            label="Parts of the dataset"
            value={tab}
            onChange={(value) => update({ tab: value })}
            tabs={[
              {
                value: "traces",
                label: "Traces",
                count: dataset.traceCount,
                content: <Members dataset={dataset} />,
              },
              {
                value: "coverage",
                label: "Coverage",
                content: <DatasetCoverage datasetId={dataset.id} />,
              },
              {
                value: "graders",
                label: "Graders",
                count: dataset.graders.length,
                content: <DatasetGraders dataset={dataset} />,
              },
              {
                value: "experiments",
                label: "Experiments",
                content: <Experiments datasetId={dataset.id} />,
              },
            ]}
          />
        </Page>
      )}
    </Loaded>
  )
}
