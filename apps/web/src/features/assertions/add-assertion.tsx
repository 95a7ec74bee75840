import { ListChecks } from "lucide-react"
import type { ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import type { FormValues } from "../../lib/form-values"
import { plural } from "../../lib/format"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { Checkbox } from "../../ui/fields"
import { toast } from "../../ui/toasts"
import { AssertionFields, readAssertion } from "./assertion-fields"
import { decide } from "./review-writes"

/** Writes the same assertion on each of several traces, all or nothing. */
export function AddAssertion({ traces }: { traces: { id: string }[] }): ReactNode {
  const save = useWrite("POST /traces/assertions")
  const [first] = traces
  if (!first) return null

  async function submit(form: FormValues): Promise<void> {
    const entry = readAssertion(form)
    const updates = traces.map(({ id }) => ({ traceId: id, assertions: [entry] }))
    const saved = await save.mutateAsync({ updates, source: "human", skipIdentical: true })
    const assertions = saved.assertions.filter(({ skipped }) => !skipped)
    const had = traces.length - assertions.length
    if (assertions.length === 0) return void toast("Every one of these traces has it already.")
    // A failed approval is reported apart: sending this form again would skip them all.
    const isApproved = form.has("approve") && (await decide(assertions, "approved"))
    const state = isApproved ? "approved" : "waiting in Review"
    toast(
      `Added to ${plural(assertions.length, "trace")}, and ${state}.${had > 0 ? ` ${had} had it already.` : ""}`,
    )
  }

  return (
    <FormDialog
      trigger={<Button icon={ListChecks}>Add assertion</Button>}
      title={`Add an assertion to ${plural(traces.length, "trace")}`}
      description="Each trace gets its own copy."
      submitLabel="Add assertion"
      onSubmit={submit}
    >
      <AssertionFields traceId={first.id} />
      <Checkbox label="Approve it too" name="approve" />
    </FormDialog>
  )
}
