import type { Dataset } from "@bitfab/api"
import { Link } from "@tanstack/react-router"
import { Plus } from "lucide-react"
import type { ReactNode } from "react"
import { usePages, useRead, useWrite } from "../../api/hooks"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { OptionGroup } from "../../ui/fields"
import { LoadMore } from "../../ui/load-more"
import { Empty, Loaded } from "../../ui/states"
import { type Column, RowLink, Table } from "../../ui/table"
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
    { datasetId, runId: start.data?.run.id },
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

export function DatasetGraders({ dataset }: { dataset: Dataset }): ReactNode {
  const { id: datasetId, graders } = dataset
  const attach = useWrite("POST /datasets/:datasetId/graders")
  const detach = useWrite("POST /datasets/:datasetId/removeGraders")
  const columns: Column<Dataset["graders"][number]>[] = [
    {
      header: "Grader",
      cell: ({ id, name }) => (
        <RowLink to="/graders/$graderId" params={{ graderId: id }}>
          {name ?? "Unnamed grader"}
        </RowLink>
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
      <div className="row">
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
    </>
  )
}
