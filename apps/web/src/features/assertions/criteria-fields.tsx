import type { ReactNode } from "react"
import type { FormValues } from "../../lib/form-values"
import { TextArea } from "../../ui/fields"

interface Criteria {
  passCriteria: string | null
  failCriteria: string | null
}

/** What a judge is told about passing and failing, on assertions and graders alike. */
export function CriteriaFields({ saved }: { saved: Criteria | undefined }): ReactNode {
  return (
    <div className="columns">
      <TextArea label="Passes when" name="passCriteria" defaultValue={saved?.passCriteria ?? ""} />
      <TextArea label="Fails when" name="failCriteria" defaultValue={saved?.failCriteria ?? ""} />
    </div>
  )
}

/** One that was not touched is left out, and so kept exactly. */
export function readCriteria(form: FormValues): Partial<Criteria> {
  const read = (name: string): string | null | undefined =>
    form.wasTyped(name) ? (form.optional(name) ?? null) : undefined
  return { passCriteria: read("passCriteria"), failCriteria: read("failCriteria") }
}
