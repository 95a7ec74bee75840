import type { Dataset, TraceSummary } from "@bitfab/api"
import { Link } from "@tanstack/react-router"
import { Database } from "lucide-react"
import { type ReactNode, useState } from "react"
import { useRead, useWrite } from "../../api/hooks"
import type { FormValues } from "../../lib/form-values"
import { plural } from "../../lib/format"
import { Button, type ButtonProps } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { SelectField, TextField } from "../../ui/fields"
import { Loaded } from "../../ui/states"
import { toast } from "../../ui/toasts"
import { idBatches } from "../traces/id-batches"

function DatasetChoice({ datasets }: { datasets: Dataset[] }): ReactNode {
  const [datasetId, setDatasetId] = useState(datasets[0]?.id ?? "")
  const options = datasets.map(({ id, name }) => ({ value: id, label: name }))
  return (
    <>
      {options.length > 0 && (
        <SelectField
          label="Dataset"
          name="datasetId"
          options={[...options, { value: "", label: "A new dataset…" }]}
          value={datasetId}
          onChange={(event) => setDatasetId(event.target.value)}
        />
      )}
      {!datasetId && <TextField label="Name of the new dataset" name="name" required autoFocus />}
    </>
  )
}

function Fields({ traceFunctionKey }: { traceFunctionKey: string }): ReactNode {
  const query = useRead("GET /datasets", { traceFunctionKey })
  return <Loaded query={query}>{({ datasets }) => <DatasetChoice datasets={datasets} />}</Loaded>
}

interface AddToDatasetProps extends Pick<ButtonProps, "variant"> {
  traces: TraceSummary[]
}

export function AddToDataset({ traces, variant }: AddToDatasetProps): ReactNode {
  const create = useWrite("POST /datasets")
  const add = useWrite("POST /datasets/:datasetId/traces")
  const [key, ...otherKeys] = new Set(traces.map((trace) => trace.traceFunctionKey))
  if (otherKeys.length > 0)
    return <span className="muted">A dataset holds one function's traces</span>
  if (!key) return null

  async function submit(form: FormValues, traceFunctionKey: string): Promise<void> {
    const named = { traceFunctionKey, name: form.text("name"), createOnly: true }
    const datasetId = form.optional("datasetId") ?? (await create.mutateAsync(named)).dataset.id
    const counts = { added: 0, present: 0, skipped: 0 }
    for (const traceIds of idBatches(traces)) {
      const result = await add.mutateAsync({ datasetId, traceIds })
      counts.added += result.addedTraceIds.length
      counts.present += result.alreadyPresentTraceIds.length
      counts.skipped += result.skippedTraceIds.length
    }
    toast(
      <>
        Added {plural(counts.added, "trace")}.{" "}
        {counts.present > 0 && `${counts.present} already there. `}
        {counts.skipped > 0 && `${counts.skipped} could not be added. `}
        <Link className="link" to="/datasets/$datasetId" params={{ datasetId }}>
          Open dataset
        </Link>
      </>,
    )
  }

  return (
    <FormDialog
      trigger={
        <Button variant={variant} icon={Database}>
          Add to dataset
        </Button>
      }
      title={`Add ${plural(traces.length, "trace")} to a dataset`}
      submitLabel="Add"
      onSubmit={(form) => submit(form, key)}
    >
      <Fields traceFunctionKey={key} />
    </FormDialog>
  )
}
