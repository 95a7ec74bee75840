import type { AssertionVerdict, GraderVerdict, PassFailVerdict } from "@bitfab/api"
import type { ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import { Button, type ButtonProps } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { OptionGroup, TextArea } from "../../ui/fields"
import { useMe } from "../session/session"

export const PASS_OR_FAIL = [
  { value: "pass", label: "Pass" },
  { value: "fail", label: "Fail" },
]

interface GiveVerdictProps extends Pick<ButtonProps, "variant"> {
  traceId: string
  /** The verdict as it stands, an assertion's or a grader's. */
  present: AssertionVerdict | GraderVerdict
  /** What is being judged, where an experiment has its own wording of it. */
  wording?: string
}

/** Lets a person overrule a verdict, and take back their own. */
export function GiveVerdict({ traceId, present, wording, variant }: GiveVerdictProps): ReactNode {
  const { member } = useMe()
  const saveOnAssertion = useWrite("POST /traces/verdicts/human")
  const undoOnAssertion = useWrite("POST /traces/verdicts/human/undo")
  const saveOnGrader = useWrite("POST /graderVerdicts/human")
  const undoOnGrader = useWrite("POST /graderVerdicts/human/undo")

  function save(verdict: PassFailVerdict, why: string, expectedVersion?: string): Promise<unknown> {
    const given = { traceId, verdict, expectedVersion }
    if ("graderId" in present) {
      return saveOnGrader.mutateAsync({ ...given, graderId: present.graderId, reason: why })
    }
    // The evidence of the verdict that this replaces stays with that one.
    const update = { ...given, assertionId: present.assertionId, annotation: why, evidence: null }
    return saveOnAssertion.mutateAsync({ verdicts: [update] })
  }

  function undo(): void {
    const target = { traceId, expectedVersion: present.version }
    if ("graderId" in present) undoOnGrader.mutate({ ...target, graderId: present.graderId })
    else undoOnAssertion.mutate({ ...target, assertionId: present.assertionId })
  }

  return (
    <>
      {present.by?.id === member.id && (
        <Button variant="quiet" onClick={undo}>
          Undo verdict
        </Button>
      )}
      <FormDialog
        trigger={<Button variant={variant}>Give verdict</Button>}
        title="Give your verdict"
        description={
          wording ?? ("graderId" in present ? present.graderName : present.assertion) ?? undefined
        }
        submitLabel="Save verdict"
        version={present.version}
        onSubmit={(form, expectedVersion) =>
          save(form.text("verdict") as PassFailVerdict, form.text("annotation"), expectedVersion)
        }
      >
        <OptionGroup type="radio" label="Verdict" name="verdict" options={PASS_OR_FAIL} />
        <TextArea
          label="Why"
          name="annotation"
          hint="Yours counts, and the earlier verdict stays visible."
          required
        />
      </FormDialog>
    </>
  )
}
