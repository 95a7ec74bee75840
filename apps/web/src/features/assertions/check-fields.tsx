import type { AssertionCheck, TraceTarget } from "@bitfab/api"
import { type ReactNode, useId } from "react"
import { useRead } from "../../api/hooks"
import { keyIn } from "../../lib/url-state"
import { Checkbox, optionsOf, SelectField, TextArea, TextField } from "../../ui/fields"
import { useDraftState } from "../../ui/form-draft"
import { CHECK_KINDS, WHEN } from "./checks"

const TARGETS = [
  { value: "", label: "The whole trace" },
  { value: "output", label: "The output" },
  { value: "span", label: "One span" },
]

const CONDITIONS = [
  { value: "", label: "Always" },
  ...optionsOf(CHECK_KINDS).map(({ value, label }) => ({
    value,
    label: label.replace("Check:", "Only when"),
  })),
]

interface SpanNameFieldProps {
  traceId: string | undefined
  name: string
  defaultValue: string | undefined
}

/** Suggests the trace's span names, and takes any other: a check may be about a call never made. */
function SpanNameField({ traceId, ...input }: SpanNameFieldProps): ReactNode {
  const listId = useId()
  const outline = useRead(
    "GET /traces/:traceId/outline",
    { traceId: traceId ?? "" },
    { enabled: !!traceId },
  )
  const spans = outline.data?.spans ?? []
  const names = new Set(spans.flatMap((span) => span.name ?? []))
  return (
    <>
      <TextField label="Span name" list={listId} required {...input} />
      <datalist id={listId}>
        {[...names].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  )
}

interface CheckFieldsProps {
  /** The trace whose span names are suggested. */
  traceId: string | undefined
  kind: AssertionCheck["kind"]
  saved: AssertionCheck | null | undefined
}

function KindFields({
  traceId,
  kind,
  saved,
  prefix,
}: CheckFieldsProps & { prefix: string }): ReactNode {
  const values: Record<string, unknown> = saved ?? {}
  const text = (name: string): string | undefined => values[name]?.toString()
  const json = (label: string, name: string, hint: string): ReactNode => (
    <TextArea
      label={label}
      name={prefix + name}
      hint={hint}
      defaultValue={JSON.stringify(values[name])}
    />
  )
  const limit = (label: string, name: string): ReactNode => (
    <TextField label={label} name={prefix + name} type="number" min={0} defaultValue={text(name)} />
  )

  switch (kind) {
    case "noError":
      return null
    case "called":
    case "notCalled":
      return (
        <>
          <SpanNameField traceId={traceId} name={`${prefix}span`} defaultValue={text("span")} />
          {json(
            "With",
            "with",
            'Optional JSON that the first argument includes, such as {"id": 7}.',
          )}
          {kind === "called" && (
            <div className="columns">
              {limit("At least (times)", "min")}
              {limit("At most (times)", "max")}
            </div>
          )}
        </>
      )
    case "order": {
      const spans = saved?.kind === "order" ? saved.spans.join("\n") : undefined
      return (
        <>
          <TextArea
            label="Span names"
            name={`${prefix}spans`}
            hint="One a line."
            defaultValue={spans}
            required
          />
          <Checkbox
            label="Fail if one is called too early, even if it is called again later"
            name={`${prefix}firstCalls`}
            defaultChecked={values.firstCalls === true}
          />
        </>
      )
    }
    case "output":
      return (
        <>
          <TextArea
            label="Contains"
            name={`${prefix}contains`}
            hint="Text."
            defaultValue={text("contains")}
          />
          {json("Includes", "includes", "JSON whose keys and values the output has.")}
          {json("Equals", "equals", "The whole output, as JSON.")}
        </>
      )
    case "budget":
      return (
        <div className="columns">
          {limit("Most tokens", "maxTokens")}
          {limit("Most milliseconds", "maxDurationMs")}
          {limit("Most calls", "maxCalls")}
        </div>
      )
  }
}

export function CheckFields({ traceId, kind, saved }: CheckFieldsProps): ReactNode {
  const [chosen, choose] = useDraftState<string>(`${WHEN}kind`, saved?.when?.kind ?? "")
  const condition = keyIn(CHECK_KINDS, chosen)
  return (
    <>
      <KindFields key={kind} traceId={traceId} kind={kind} saved={saved} prefix="" />
      <SelectField
        label="Checked"
        name={`${WHEN}kind`}
        hint={condition && "A trace on which this does not hold passes."}
        options={CONDITIONS}
        value={chosen}
        onChange={(event) => choose(event.target.value)}
      />
      {condition && (
        <fieldset
          key={`${WHEN}${condition}`}
          aria-label="Condition"
          className="stack"
          onChange={() => choose(condition)}
        >
          <KindFields traceId={traceId} kind={condition} saved={saved?.when} prefix={WHEN} />
        </fieldset>
      )}
    </>
  )
}

interface TargetFieldsProps {
  traceId: string
  saved: TraceTarget | null | undefined
}

export function TargetFields({ traceId, saved }: TargetFieldsProps): ReactNode {
  const [kind, setKind] = useDraftState<string>("target", saved?.kind ?? "")
  const span = saved?.kind === "span" ? saved : undefined
  return (
    <>
      <SelectField
        label="Applies to"
        name="target"
        options={TARGETS}
        value={kind}
        onChange={(event) => setKind(event.target.value)}
      />
      {kind === "span" && (
        <div className="columns" onChange={() => setKind(kind)}>
          <SpanNameField traceId={traceId} name="targetName" defaultValue={span?.name} />
          <TextField
            label="Which call"
            name="occurrence"
            hint="first, last, or an index from 0."
            placeholder="last"
            pattern="first|last|\d+"
            defaultValue={span?.occurrence}
          />
        </div>
      )}
    </>
  )
}
