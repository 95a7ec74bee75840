import type { SaveAssertion, TraceAssertion } from "@bitfab/api"
import type { ReactNode } from "react"
import type { FormValues } from "../../lib/form-values"
import { keyIn } from "../../lib/url-state"
import { Disclosure } from "../../ui/disclosure"
import { optionsOf, SelectField, TextArea } from "../../ui/fields"
import { useDraftState } from "../../ui/form-draft"
import { useHasJudge } from "../session/session"
import { CheckFields, TargetFields } from "./check-fields"
import { CHECK_KINDS, readCheck, readTarget } from "./checks"
import { CriteriaFields, readCriteria } from "./criteria-fields"
import { RoutingFields } from "./routing-fields"

const DECIDERS = [{ value: "", label: "The judge model" }, ...optionsOf(CHECK_KINDS)]
const NO_JUDGE = "This server has no judge model, so it will wait for a person's verdict."

interface FieldsProps {
  /** The trace whose span names are suggested. */
  traceId: string
  saved?: TraceAssertion
}

export function AssertionFields({ traceId, saved }: FieldsProps): ReactNode {
  const hasJudge = useHasJudge()
  const [decider, setDecider] = useDraftState<string>("kind", saved?.check?.kind ?? "")
  const kind = keyIn(CHECK_KINDS, decider)
  return (
    <>
      <TextArea
        label="What should be true"
        name="assertion"
        placeholder="The agent looks up the order before it offers a refund"
        defaultValue={saved?.assertion}
        required
      />
      <SelectField
        label="Decided by"
        name="kind"
        hint={!kind && !hasJudge && NO_JUDGE}
        options={DECIDERS}
        value={decider}
        onChange={(event) => setDecider(event.target.value)}
      />
      {kind && (
        // Editing a check chooses its kind too, so a colleague's other kind cannot hide the edit.
        <div className="stack" onChange={() => setDecider(kind)}>
          <CheckFields traceId={traceId} kind={kind} saved={saved?.check} />
        </div>
      )}
      <RoutingFields saved={saved} />
      <Disclosure summary="Criteria, target and note">
        <CriteriaFields saved={saved} />
        <TargetFields traceId={traceId} saved={saved?.targetOnEvaluatedTrace} />
        <TextArea
          label="Note"
          name="humanNote"
          hint="For people only. The judge never sees it."
          defaultValue={saved?.humanNote ?? ""}
        />
      </Disclosure>
    </>
  )
}

export function readAssertion(form: FormValues): Omit<SaveAssertion, "id"> {
  return {
    assertion: form.wasTyped("assertion") ? form.text("assertion") : undefined,
    check: readCheck(form),
    targetOnEvaluatedTrace: readTarget(form),
    ...readCriteria(form),
    humanNote: form.optional("humanNote") ?? null,
    category_id: form.optional("category") ?? null,
    assigneeEmail: form.optional("assignee") ?? null,
  }
}
