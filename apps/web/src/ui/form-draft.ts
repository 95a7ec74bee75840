import { createContext, use, useState } from "react"

/** What the person has entered in a dialog's form, by field. It outlasts a refill of the fields. */
export const FormDraft = createContext<Map<string, unknown> | null>(null)

/** What had been entered in a field when it was mounted, and a function to note a new entry. */
export function useDraft<Value>(
  name: string | undefined,
): [entered: Value | undefined, note: (value: Value) => void] {
  const draft = use(FormDraft)
  const [entered] = useState(() => (name ? (draft?.get(name) as Value | undefined) : undefined))
  return [entered, (value) => name && draft?.set(name, value)]
}

/** The state of a controlled field. A refill resets it to `initial` only if it was never set. */
export function useDraftState<Value>(
  name: string,
  initial: Value,
): [Value, (value: Value) => void] {
  const [entered, note] = useDraft<Value>(name)
  const [value, setValue] = useState(entered ?? initial)
  function enter(next: Value): void {
    note(next)
    setValue(next)
  }
  return [value, enter]
}
