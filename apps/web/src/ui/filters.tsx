import { Search } from "lucide-react"
import { type ChangeEventHandler, type ReactNode, type RefObject, useEffect, useRef } from "react"
import { type UrlState, useUrlState } from "../lib/url-state"
import { useShortcut } from "../lib/use-shortcut"
import { Checkbox, type Option, Options } from "./fields"
import styles from "./fields.module.css"

const TYPING_PAUSE_MS = 250

interface SearchBoxProps {
  label: string
  value: string | undefined
  onChange: (value: string | undefined) => void
}

interface FilterSelectProps {
  label: string
  /** The parameter of the address that holds the choice. */
  name: keyof UrlState
  /** The option that switches the filter off. */
  any: string
  options: readonly Option[]
}

export function FilterSelect({ label, name, any, options }: FilterSelectProps): ReactNode {
  const [{ [name]: value }, update] = useUrlState()
  // A link can carry a value that is not on offer. It still filters, so it has to show.
  const isListed = value === undefined || options.some((option) => option.value === value)
  return (
    <select
      aria-label={label}
      className={styles.filter}
      data-active={value !== undefined}
      value={value ?? ""}
      onChange={(event) => update({ [name]: event.target.value || undefined })}
    >
      <option value="">{any}</option>
      <Options options={isListed ? options : [{ value, label: value }, ...options]} />
    </select>
  )
}

export function FilterCheckbox({
  label,
  name,
}: {
  label: string
  name: keyof UrlState
}): ReactNode {
  const [{ [name]: value }, update] = useUrlState()
  return (
    <Checkbox
      label={label}
      checked={value === "true"}
      onChange={({ target }) => update({ [name]: target.checked ? "true" : undefined })}
    />
  )
}

/** The props of a text field that reports what was typed after a pause. */
function useTypedText(
  value: string | undefined,
  onChange: SearchBoxProps["onChange"],
): { ref: RefObject<HTMLInputElement | null>; onChange: ChangeEventHandler<HTMLInputElement> } {
  const ref = useRef<HTMLInputElement>(null)
  const timer = useRef(0)
  useEffect(() => () => clearTimeout(timer.current), [])
  useEffect(() => {
    if (ref.current && ref.current !== document.activeElement) ref.current.value = value ?? ""
  }, [value])
  return {
    ref,
    onChange({ target }) {
      clearTimeout(timer.current)
      const report = (): void => onChange(target.value.trim() || undefined)
      timer.current = window.setTimeout(report, TYPING_PAUSE_MS)
    },
  }
}

interface FilterTextProps extends Pick<FilterSelectProps, "label" | "name"> {
  placeholder?: string
}

export function FilterText({ label, name, placeholder = label }: FilterTextProps): ReactNode {
  const [{ [name]: value }, update] = useUrlState()
  const typing = useTypedText(value, (text) => update({ [name]: text }))
  return (
    <input
      {...typing}
      className={styles.filter}
      data-active={value !== undefined}
      aria-label={label}
      placeholder={placeholder}
    />
  )
}

/** The slash key focuses it. */
export function SearchBox({ label, value, onChange }: SearchBoxProps): ReactNode {
  const typing = useTypedText(value, onChange)
  useShortcut("/", () => typing.ref.current?.focus())
  return (
    <div className={styles.search}>
      <Search />
      <input
        {...typing}
        type="search"
        className={styles.control}
        aria-label={label}
        placeholder={label}
      />
    </div>
  )
}
