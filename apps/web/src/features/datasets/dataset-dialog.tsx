import type { Dataset } from "@bitfab/api"
import { useNavigate } from "@tanstack/react-router"
import { Star } from "lucide-react"
import type { ReactElement, ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import type { FormValues } from "../../lib/form-values"
import { Badge } from "../../ui/badge"
import { FormDialog } from "../../ui/dialog"
import { Checkbox, TextArea, TextField } from "../../ui/fields"
import { FunctionField } from "../traces/function-field"

export function DatasetBadges({ dataset }: { dataset: Dataset }): ReactNode {
  return (
    <>
      {dataset.golden && <Badge label="Golden" tone="warn" icon={Star} />}
      {dataset.archived && <Badge label="Archived" />}
    </>
  )
}

export function DatasetDialog({
  trigger,
  saved,
}: {
  trigger: ReactElement
  saved?: Dataset
}): ReactNode {
  const navigate = useNavigate()
  const update = useWrite("PATCH /datasets/:datasetId")
  const create = useWrite("POST /datasets")

  async function submit(form: FormValues, expectedVersion: string | undefined): Promise<unknown> {
    const fields = {
      name: form.text("name"),
      description: form.text("description"),
      golden: form.has("golden"),
    }
    if (saved) return update.mutateAsync({ datasetId: saved.id, expectedVersion, ...fields })
    const traceFunctionKey = form.text("fn")
    const { dataset } = await create.mutateAsync({ traceFunctionKey, createOnly: true, ...fields })
    return navigate({ to: "/datasets/$datasetId", params: { datasetId: dataset.id } })
  }

  return (
    <FormDialog
      trigger={trigger}
      title={saved ? "Edit dataset" : "New dataset"}
      submitLabel="Save dataset"
      version={saved?.version}
      onSubmit={submit}
    >
      {!saved && <FunctionField />}
      <TextField label="Name" name="name" defaultValue={saved?.name} required />
      <TextArea label="Description" name="description" defaultValue={saved?.description ?? ""} />
      <Checkbox
        label="Golden: a trusted set, listed first"
        name="golden"
        defaultChecked={saved?.golden}
      />
    </FormDialog>
  )
}
