import type { Grader, SaveGraderParams } from "@bitfab/api"
import type { ReactElement, ReactNode } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { useFunctionOptions } from "../../api/options"
import type { FormValues } from "../../lib/form-values"
import { keyIn, useUrlState } from "../../lib/url-state"
import { FormDialog } from "../../ui/dialog"
import { optionsOf, SelectField, TextArea, TextField } from "../../ui/fields"
import { useDraftState } from "../../ui/form-draft"
import { CheckFields } from "../assertions/check-fields"
import { CHECK_KINDS, readCheck } from "../assertions/checks"
import { CriteriaFields, readCriteria } from "../assertions/criteria-fields"
import { useMe } from "../session/session"
import { FunctionField } from "../traces/function-field"
import { LiveFields, readLive } from "./live-fields"
import { RulePreview } from "./rule-preview"

function QuestionFields({ saved }: { saved: Grader | undefined }): ReactNode {
  const { judgeModels } = useMe().server
  const models = [...new Set([...judgeModels, ...(saved?.model ? [saved.model] : [])])]
  return (
    <>
      <TextArea
        label="What it judges"
        name="evaluationFocus"
        defaultValue={saved?.evaluationFocus ?? ""}
        required={!saved?.external}
      />
      <CriteriaFields saved={saved} />
      {!saved?.external && (
        <SelectField
          label="Model"
          name="model"
          hint={judgeModels.length === 0 && "This server has no judge model, so it cannot run yet."}
          defaultValue={saved?.model ?? ""}
          options={[
            { value: "", label: "The server's default" },
            ...models.map((model) => ({ value: model, label: model })),
          ]}
        />
      )}
    </>
  )
}

function readQuestion(form: FormValues): SaveGraderParams {
  return {
    evaluationFocus: form.optional("evaluationFocus"),
    ...readCriteria(form),
    model: form.has("model") ? form.text("model") : undefined,
  }
}

function RuleFields({
  traceFunctionKey,
  saved,
}: {
  traceFunctionKey: string | undefined
  saved: Grader["check"] | undefined
}): ReactNode {
  const [chosen, choose] = useDraftState<string>("kind", saved?.kind ?? "called")
  const kind = keyIn(CHECK_KINDS, chosen) ?? "called"
  const latest = useRead("POST /traces/list", { traceFunctionKey, limit: 1 }).data?.traces[0]
  return (
    <RulePreview traceFunctionKey={traceFunctionKey}>
      <SelectField
        label="Decided by"
        name="kind"
        options={optionsOf(CHECK_KINDS)}
        value={kind}
        onChange={(event) => choose(event.target.value)}
      />
      <div className="stack" onChange={() => choose(kind)}>
        <CheckFields traceId={latest?.id} kind={kind} saved={saved} />
      </div>
    </RulePreview>
  )
}

interface GraderFieldsProps {
  saved?: Grader
  isRule?: boolean
}

function GraderFields({ saved, isRule }: GraderFieldsProps): ReactNode {
  const [{ fn }] = useUrlState()
  const keys = useFunctionOptions().map(({ value }) => value)
  const [chosenKey, chooseKey] = useDraftState<string | undefined>("fn", undefined)
  const key = saved?.traceFunctionKey ?? chosenKey ?? keys.find((each) => each === fn) ?? keys[0]
  return (
    <>
      {!saved && <FunctionField onChange={chooseKey} />}
      <TextField label="Name" name="name" defaultValue={saved?.name} required />
      {isRule ? (
        <RuleFields traceFunctionKey={key} saved={saved?.check} />
      ) : (
        <QuestionFields saved={saved} />
      )}
      {!saved?.external && <LiveFields traceFunctionKey={key} saved={saved?.live} />}
    </>
  )
}

export function GraderDialog({
  trigger,
  saved,
  isRule = Boolean(saved?.check),
}: GraderFieldsProps & { trigger: ReactElement }): ReactNode {
  const save = useWrite("POST /graders")
  const noun = isRule ? "rule" : "grader"

  function submit(form: FormValues, expectedVersion: string | undefined): Promise<unknown> {
    return save.mutateAsync({
      ...(saved
        ? { graderId: saved.id, status: saved.status, expectedVersion }
        : { traceFunctionKey: form.text("fn"), createOnly: true }),
      name: form.text("name"),
      ...(isRule ? { check: readCheck(form) ?? undefined } : readQuestion(form)),
      live: readLive(form),
    })
  }

  return (
    <FormDialog
      trigger={trigger}
      title={`${saved ? "Edit" : "New"} ${noun}`}
      description={isRule ? "Code decides a rule, in every experiment of its function." : undefined}
      submitLabel={`Save ${noun}`}
      version={saved?.version}
      onSubmit={submit}
    >
      <GraderFields saved={saved} isRule={isRule} />
    </FormDialog>
  )
}

export function graderRunner({ check, external, model }: Grader): string {
  if (check) return "Its check"
  return external ? "Your code" : (model ?? "Default judge")
}
