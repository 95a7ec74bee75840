import type { Dataset } from "@bitfab/api"
import { Link } from "@tanstack/react-router"
import { Plus } from "lucide-react"
import type { ReactNode } from "react"
import { usePages, useRead, useWrite } from "../../api/hooks"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { OptionGroup } from "../../ui/fields"
import { LoadMore } from "../../ui/load-more"
import { Section } from "../../ui/page"
import { Empty, Loaded } from "../../ui/states"
import { type Column, RowLink, Table } from "../../ui/table"
import { isAnyWaiting, PagedGraderVerdicts } from "../graders/grader-verdicts"
import { isRerunning, RerunGraders } from "../graders/rerun-graders"

function Unattached({ dataset: { traceFunctionKey, graders } }: { dataset: Dataset }): ReactNode {
  const query = usePages("GET /graders", { traceFunctionKey, limit: 50 })
  return (
    <Loaded query={query}>
      {(pages) => {
        const options = pages
          .flatMap((page) => page.graders)
          .filter(({ id }) => !graders.some((attached) => attached.id === id))
          .map(({ id, name }) => ({ value: id, label: name }))
        return (
          <>
            <OptionGroup type="checkbox" label="Graders" name="graderIds" options={options} />
            <LoadMore query={query} />
            {options.length === 0 && (
              <p className="muted">
                This function has no other grader. Write one under{" "}
                <Link className="link" to="/graders" search={{ fn: traceFunctionKey }}>
                  Graders
                </Link>
                .
              </p>
            )}
          </>
        )
      }}
    </Loaded>
  )
}

function Regrade({ datasetId }: { datasetId: string }): ReactNode {
  const start = useWrite("POST /datasets/:datasetId/rerunGraders")
  const status = useRead(
    "GET /datasets/:datasetId/rerunGraders",
    { datasetId, latest: true },
    { pollWhile: isRerunning },
  )
  return (
    <RerunGraders
      what="this dataset's traces"
      status={status.data}
      start={() => start.mutateAsync({ datasetId })}
    />
  )
}

function Grades({ datasetId }: { datasetId: string }): ReactNode {
  const query = usePages(
    "GET /datasets/:datasetId/grades",
    { datasetId },
    { pollWhile: isAnyWaiting },
  )
  return (
    <Section title="Verdicts on its traces">
      <PagedGraderVerdicts query={query} subjects={["trace", "grader"]} />
    </Section>
  )
}

export function DatasetGraders({ dataset }: { dataset: Dataset }): ReactNode {
  const { id: datasetId, graders } = dataset
  const attach = useWrite("POST /datasets/:datasetId/graders")
  const detach = useWrite("POST /datasets/:datasetId/removeGraders")
  const columns: Column<Dataset["graders"][number]>[] = [
    {
      header: "Grader",
      cell: ({ id, name, archived }) => (
        <div className="row">
          <RowLink to="/graders/$graderId" params={{ graderId: id }}>
            {name ?? "Unnamed grader"}
          </RowLink>
          {archived && (
            <Badge
              label="Archived"
              tone="warn"
              title="It grades nothing. Restore it, or detach it."
            />
          )}
        </div>
      ),
    },
    {
      header: "Actions",
      headerCell: null,
      width: 90,
      align: "end",
      cell: ({ id }) => (
        <Button variant="quiet" onClick={() => detach.mutate({ datasetId, graderIds: [id] })}>
          Detach
        </Button>
      ),
    },
  ]
  return (
    <>
      <div className="row-wrap">
        <FormDialog
          trigger={<Button icon={Plus}>Attach graders</Button>}
          title="Attach graders"
          description="They score every later experiment on this dataset. Re-run them to grade the originals."
          submitLabel="Attach"
          onSubmit={async (form) =>
            form.has("graderIds") &&
            attach.mutateAsync({ datasetId, graderIds: form.all("graderIds") })
          }
        >
          <Unattached dataset={dataset} />
        </FormDialog>
        {graders.length > 0 && <Regrade datasetId={datasetId} />}
      </div>
      <Table
        label="Attached graders"
        columns={columns}
        rows={graders}
        rowKey={({ id }) => id}
        empty={<Empty title="No grader is attached" />}
      />
      {graders.length > 0 && <Grades datasetId={datasetId} />}
    </>
  )
}
