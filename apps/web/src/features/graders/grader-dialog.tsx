import type { Grader } from "@bitfab/api"
import type { ReactElement, ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import type { FormValues } from "../../lib/form-values"
import { FormDialog } from "../../ui/dialog"
import { SelectField, TextArea, TextField } from "../../ui/fields"
import { CriteriaFields, readCriteria } from "../assertions/criteria-fields"
import { useMe } from "../session/session"
import { FunctionField } from "../traces/function-field"

export function GraderDialog({
  trigger,
  saved,
}: {
  trigger: ReactElement
  saved?: Grader
}): ReactNode {
  const { judgeModels } = useMe().server
  const save = useWrite("POST /graders")
  const models = [...new Set([...judgeModels, ...(saved?.model ? [saved.model] : [])])]

  function submit(form: FormValues, expectedVersion: string | undefined): Promise<unknown> {
    return save.mutateAsync({
      ...(saved
        ? { graderId: saved.id, status: saved.status, expectedVersion }
        : { traceFunctionKey: form.text("fn"), createOnly: true }),
      name: form.text("name"),
      evaluationFocus: form.optional("evaluationFocus"),
      ...readCriteria(form),
      model: form.has("model") ? form.text("model") : undefined,
    })
  }

  return (
    <FormDialog
      trigger={trigger}
      title={saved ? "Edit grader" : "New grader"}
      submitLabel="Save grader"
      version={saved?.version}
      onSubmit={submit}
    >
      {!saved && <FunctionField />}
      <TextField label="Name" name="name" defaultValue={saved?.name} required />
      <TextArea
        label="What it judges"
        name="evaluationFocus"
        defaultValue={saved?.evaluationFocus ?? ""}
        required={!saved?.external}
      />
      <CriteriaFields saved={saved} />
      {!saved?.external && (
        <SelectField
          label="Model"
          name="model"
          hint={judgeModels.length === 0 && "This server has no judge model, so it cannot run yet."}
          defaultValue={saved?.model ?? ""}
          options={[
            { value: "", label: "The server's default" },
            ...models.map((model) => ({ value: model, label: model })),
          ]}
        />
      )}
    </FormDialog>
  )
}

export function graderRunner({ external, model }: Grader): string {
  return external ? "Your code" : (model ?? "Default judge")
}
