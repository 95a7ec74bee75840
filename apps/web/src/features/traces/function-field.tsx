import type { ReactNode } from "react"
import { useFunctionOptions } from "../../api/options"
import { useUrlState } from "../../lib/url-state"
import { SelectField } from "../../ui/fields"

/** Chooses the function that a new record belongs to, starting from the page's filter. */
export function FunctionField({ onChange }: { onChange?: (key: string) => void }): ReactNode {
  const [{ fn }] = useUrlState()
  const options = useFunctionOptions()
  return (
    <SelectField
      // A default applies only to the options that are there when the select is made.
      key={options.length}
      label="Function"
      name="fn"
      hint={options.length === 0 && "A function is listed once it has sent a trace."}
      options={options}
      defaultValue={fn}
      onChange={(event) => onChange?.(event.target.value)}
      required
    />
  )
}
