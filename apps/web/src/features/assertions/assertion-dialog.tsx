import type { TraceAssertion } from "@bitfab/api"
import type { ReactElement, ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import type { FormValues } from "../../lib/form-values"
import { FormDialog } from "../../ui/dialog"
import { AssertionFields, readAssertion } from "./assertion-fields"
import { wordingKey } from "./checks"
import { offerUndo } from "./offer-undo"

interface AssertionDialogProps {
  trigger: ReactElement
  traceId: string
  saved?: TraceAssertion
}

export function AssertionDialog({ trigger, traceId, saved }: AssertionDialogProps): ReactNode {
  const save = useWrite("POST /traces/assertions")

  async function submit(form: FormValues, expectedVersion: string | undefined): Promise<void> {
    const entry = { ...readAssertion(form), id: saved?.id, expectedVersion }
    const updates = [{ traceId, assertions: [entry] }]
    const { assertions } = await save.mutateAsync({ updates, source: "human" })
    const [edited] = assertions
    const isReset = saved && edited && edited.approvalState !== saved.approvalState
    if (isReset && wordingKey(edited) === wordingKey(saved)) {
      offerUndo("Filed, and sent back for approval.", assertions)
    }
  }

  return (
    <FormDialog
      trigger={trigger}
      title={saved ? "Edit assertion" : "New assertion"}
      description={
        saved
          ? "Changing what it says or its category sends it back for approval."
          : "Once approved, it is judged on this trace and on every replay of it."
      }
      submitLabel="Save assertion"
      version={saved?.version}
      onSubmit={submit}
    >
      <AssertionFields traceId={traceId} saved={saved} />
    </FormDialog>
  )
}
