import type { Scenario } from "@bitfab/api"
import { Flag } from "lucide-react"
import type { ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import { personName } from "../../lib/format"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { Facts } from "../../ui/facts"
import { Checkbox, OptionGroup, TextArea } from "../../ui/fields"
import { Notice } from "../../ui/notice"
import { Card, Section } from "../../ui/page"
import { useHasJudge } from "../session/session"
import { PASS_OR_FAIL } from "../verdicts/give-verdict"
import { VerdictBadge } from "../verdicts/verdict-badge"

function VerdictDialog({ scenario: { id, review, version } }: { scenario: Scenario }): ReactNode {
  const save = useWrite("POST /scenarios/review")
  const hasJudge = useHasJudge()
  const isJudged = review.verdict !== null
  return (
    <FormDialog
      trigger={
        <Button variant={isJudged ? undefined : "primary"}>
          {isJudged ? "Change verdict" : "Judge this run"}
        </Button>
      }
      title="Did the agent handle this well?"
      submitLabel="Save verdict"
      version={version}
      onSubmit={(form, expectedVersion) =>
        save.mutateAsync({
          scenarioId: id,
          expectedVersion,
          verdict: form.text("verdict") === "pass",
          note: form.optional("note") ?? null,
          draftAssertions: form.has("draft") && form.text("note") !== "",
        })
      }
    >
      <OptionGroup
        type="radio"
        label="Verdict"
        name="verdict"
        options={PASS_OR_FAIL}
        chosen={isJudged ? [review.verdict ? "pass" : "fail"] : []}
      />
      <TextArea
        label="Note"
        name="note"
        hint="What it should have done."
        defaultValue={review.note ?? ""}
      />
      {hasJudge && <Checkbox label="Draft assertions from the note" name="draft" defaultChecked />}
    </FormDialog>
  )
}

function FlagDialog({ scenario: { id, review, version } }: { scenario: Scenario }): ReactNode {
  const save = useWrite("POST /scenarios")
  const isFlagged = review.status === "needs_updating"
  const action = isFlagged ? "Mark updated" : "Flag as needing updating"
  const field = isFlagged ? "needsUpdatingResolution" : "needsUpdatingNote"
  return (
    <FormDialog
      trigger={<Button icon={Flag}>{action}</Button>}
      title={action}
      submitLabel="Save"
      version={version}
      onSubmit={(form, expectedVersion) =>
        save.mutateAsync({ scenarioId: id, expectedVersion, [field]: form.text("note") })
      }
    >
      <TextArea
        label={isFlagged ? "What was changed" : "What is wrong or missing"}
        name="note"
        required
      />
    </FormDialog>
  )
}

export function ScenarioReview({ scenario }: { scenario: Scenario }): ReactNode {
  const { verdict, note, needsUpdatingNote, needsUpdatingResolution, draftError } = scenario.review
  const facts = {
    Verdict: <VerdictBadge verdict={verdict === null ? "none" : verdict ? "pass" : "fail"} />,
    By: scenario.review.reviewedBy && personName(scenario.review.reviewedBy),
    Note: note,
    Flagged: needsUpdatingNote,
    Updated: needsUpdatingResolution,
  }
  return (
    <Section title="Review">
      <Card padded>
        <Facts layout="list" facts={facts} />
        {draftError && (
          <Notice tone="warn" title="No assertions were drafted.">
            {draftError}
          </Notice>
        )}
        <div className="row-wrap">
          <VerdictDialog scenario={scenario} />
          <FlagDialog scenario={scenario} />
        </div>
      </Card>
    </Section>
  )
}
