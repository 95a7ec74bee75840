import type { TraceAssertion } from "@bitfab/api"
import { type ReactNode, useState } from "react"
import { useCategoryOptions, useMemberOptions } from "../../api/options"
import { personName } from "../../lib/format"
import { type Option, SelectField } from "../../ui/fields"
import { useDraft } from "../../ui/form-draft"
import type { Routing } from "./review-writes"

interface OptionalSelectProps {
  label: string
  name: string
  none: string
  hint?: ReactNode
  options: Option[]
  saved: Option | undefined
  save: ((value: string | null) => Promise<unknown>) | undefined
}

/**
 * Shows a choice until it has been saved or refused, and then what is saved. It is never mounted
 * again for that: it would lose the focus, and the rest of a typed name would act as shortcuts.
 */
function OptionalSelect({ none, options, saved, save, ...select }: OptionalSelectProps): ReactNode {
  const [entered, note] = useDraft<{ value: string }>(select.name)
  const [chosen, setChosen] = useState(entered)
  // The saved choice is offered before the list has loaded, so that an early save cannot clear it.
  const isListed = !saved || options.some(({ value }) => value === saved.value)

  async function choose(choice: { value: string }): Promise<void> {
    setChosen(choice)
    note(choice)
    if (!save) return
    await save(choice.value || null)
    setChosen((latest) => (latest === choice ? undefined : latest))
  }

  return (
    <SelectField
      {...select}
      options={[{ value: "", label: none }, ...(isListed ? [] : [saved]), ...options]}
      value={(chosen ?? saved)?.value ?? ""}
      onChange={({ target }) => choose({ value: target.value })}
    />
  )
}

interface RoutingFieldsProps {
  saved: TraceAssertion | undefined
  /** Saves each choice as it is made. Without it, they are fields of a form. */
  save?: (routing: Routing) => Promise<unknown>
}

function filingHint({ approvalState, approvedBy }: TraceAssertion): string | undefined {
  if (approvalState === "pending") return undefined
  const whose = approvedBy ? `${personName(approvedBy)}'s` : "its"
  return `Changing it resets ${whose} ${approvalState === "approved" ? "approval" : "rejection"}.`
}

/** An assertion's category and who should review it. */
export function RoutingFields({ saved, save }: RoutingFieldsProps): ReactNode {
  const { category, assignee } = saved ?? {}
  return (
    <div className="columns">
      <OptionalSelect
        label="Category"
        name="category"
        none="Unfiled"
        hint={saved && filingHint(saved)}
        options={useCategoryOptions()}
        saved={category ? { value: category.id, label: category.title } : undefined}
        save={save && ((category_id) => save({ category_id }))}
      />
      <OptionalSelect
        label="Assignee"
        name="assignee"
        none="Unassigned"
        options={useMemberOptions("email")}
        saved={assignee?.email ? { value: assignee.email, label: personName(assignee) } : undefined}
        save={save && ((assigneeEmail) => save({ assigneeEmail }))}
      />
    </div>
  )
}
