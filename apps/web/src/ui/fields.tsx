import { type ChangeEvent, type ComponentProps, type ReactNode, useId } from "react"
import styles from "./fields.module.css"
import { useDraft } from "./form-draft"

interface Labelled {
  label: string
  hint?: ReactNode
}

export interface Option {
  value: string
  label: string
}

/** A table of labelled things, as the options of a select. */
export function optionsOf(table: Record<string, { label: string }>): Option[] {
  return Object.entries(table).map(([value, { label }]) => ({ value, label }))
}

interface FieldProps extends Labelled {
  children: (control: { id: string; className?: string; "aria-describedby"?: string }) => ReactNode
}

function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId()
  const hintId = hint ? `${id}-hint` : undefined
  return (
    <div className="stack-sm">
      <label htmlFor={id} className={styles.label}>
        {label}
      </label>
      {children({ id, className: styles.control, "aria-describedby": hintId })}
      {hint && (
        <p id={hintId} className="small muted">
          {hint}
        </p>
      )}
    </div>
  )
}

interface ValueProps<Control>
  extends Pick<ComponentProps<"input">, "name" | "value" | "defaultValue"> {
  onChange?: (event: ChangeEvent<Control, Control>) => void
}

/** The props with which an uncontrolled field keeps its entry when its form is filled again. */
function useDraftValue<Control extends { value: string }>({
  name,
  value,
  defaultValue,
  onChange,
}: ValueProps<Control>): ValueProps<Control> {
  const [entered, note] = useDraft<string>(name)
  if (value !== undefined) return {}
  return {
    defaultValue: entered ?? defaultValue,
    onChange(event): void {
      note(event.target.value)
      onChange?.(event)
    },
  }
}

export function TextField({ label, hint, ...rest }: Labelled & ComponentProps<"input">): ReactNode {
  const draft = useDraftValue<HTMLInputElement>(rest)
  return (
    <Field label={label} hint={hint}>
      {(control) => <input autoComplete="off" {...control} {...rest} {...draft} />}
    </Field>
  )
}

export function TextArea({
  label,
  hint,
  ...rest
}: Labelled & ComponentProps<"textarea">): ReactNode {
  const draft = useDraftValue<HTMLTextAreaElement>(rest)
  return (
    <Field label={label} hint={hint}>
      {(control) => <textarea {...control} {...rest} {...draft} />}
    </Field>
  )
}

export function Options({ options }: { options: readonly Option[] }): ReactNode {
  return options.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ))
}

type SelectFieldProps = Labelled & ComponentProps<"select"> & { options: readonly Option[] }

export function SelectField({ label, hint, options, ...rest }: SelectFieldProps): ReactNode {
  const draft = useDraftValue<HTMLSelectElement>(rest)
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select {...control} {...rest} {...draft}>
          <Options options={options} />
        </select>
      )}
    </Field>
  )
}

type CheckboxProps = ComponentProps<"input"> & { label: string; isLabelHidden?: boolean }

/** The same for a box. Radio buttons share one entry, which is the value of the chosen one. */
function useDraftTick(box: ComponentProps<"input">): ComponentProps<"input"> {
  const { name, type, value = "on", checked, defaultChecked, onChange } = box
  const [entered, note] = useDraft<unknown>(type === "radio" ? name : name && `${name}=${value}`)
  if (checked !== undefined) return {}
  return {
    defaultChecked: entered === undefined ? defaultChecked : entered === value,
    onChange(event): void {
      note(event.target.checked && value)
      onChange?.(event)
    },
  }
}

export function Checkbox({ label, isLabelHidden, ...rest }: CheckboxProps): ReactNode {
  const draft = useDraftTick(rest)
  return (
    <label className="row">
      <input type="checkbox" className={styles.checkbox} {...rest} {...draft} />
      <span className={isLabelHidden ? "visually-hidden" : undefined}>{label}</span>
    </label>
  )
}

interface OptionGroupProps {
  label: string
  name: string
  /** One of a group of radio buttons has to be chosen. */
  type: "radio" | "checkbox"
  options: readonly Option[]
  chosen?: readonly string[]
}

export function OptionGroup({ label, options, chosen, ...input }: OptionGroupProps): ReactNode {
  if (options.length === 0) return null
  return (
    <fieldset>
      <legend className={styles.label}>{label}</legend>
      <div className={styles.options}>
        {options.map((option) => (
          <Checkbox
            key={option.value}
            defaultChecked={chosen?.includes(option.value)}
            required={input.type === "radio"}
            {...input}
            {...option}
          />
        ))}
      </div>
    </fieldset>
  )
}
