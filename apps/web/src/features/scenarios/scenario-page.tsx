import type { Scenario } from "@bitfab/api"
import { Link, useParams } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { useRead, useRefreshOnChange, useWrite } from "../../api/hooks"
import { useCategoryOptions } from "../../api/options"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { Facts } from "../../ui/facts"
import { OptionGroup, TextArea, TextField } from "../../ui/fields"
import { Page, Section } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { Time } from "../../ui/time"
import { TraceAssertions } from "../assertions/trace-assertions"
import { TraceLink } from "../traces/trace-link"
import { STATUSES } from "./labels"
import { ScenarioNeighbours } from "./scenario-neighbours"
import { ScenarioReview } from "./scenario-review"
import { ScenarioStory } from "./scenario-story"

function EditDialog({ scenario }: { scenario: Scenario }): ReactNode {
  const save = useWrite("POST /scenarios")
  const categories = useCategoryOptions()
  return (
    <FormDialog
      trigger={<Button>Edit</Button>}
      title="Edit scenario"
      submitLabel="Save"
      version={scenario.version}
      onSubmit={(form, expectedVersion) =>
        save.mutateAsync({
          expectedVersion,
          scenarioId: scenario.id,
          name: form.text("name"),
          description: form.text("description"),
          categoryIds: categories.length > 0 ? form.all("categories") : undefined,
        })
      }
    >
      <TextField label="Name" name="name" defaultValue={scenario.name} required />
      <TextArea label="Description" name="description" defaultValue={scenario.description} />
      <OptionGroup
        type="checkbox"
        label="Categories"
        name="categories"
        options={categories}
        chosen={scenario.categories.map(({ id }) => id)}
      />
    </FormDialog>
  )
}

function ScenarioView({ scenario }: { scenario: Scenario }): ReactNode {
  const facts = {
    Function: scenario.traceFunctionKey,
    Trace: <TraceLink traceId={scenario.sourceTraceId} />,
    Created: <Time value={scenario.createdAt} />,
    Categories: scenario.categories.map(({ title }) => title).join(", "),
  }
  return (
    <Page
      title={scenario.name}
      parent={
        <Link to="/scenarios" search={true}>
          Scenarios
        </Link>
      }
      badges={<Badge {...STATUSES[scenario.review.status]} />}
      actions={
        <>
          <ScenarioNeighbours scenarioId={scenario.id} />
          <EditDialog scenario={scenario} />
        </>
      }
      summary={
        <>
          <Facts facts={facts} />
          {scenario.description && <p className="prose">{scenario.description}</p>}
        </>
      }
    >
      <div className="columns-wide">
        <ScenarioStory scenario={scenario} />
        <div className="stack">
          <ScenarioReview scenario={scenario} />
          <Section title="Assertions">
            <TraceAssertions traceId={scenario.sourceTraceId} />
          </Section>
        </div>
      </div>
    </Page>
  )
}

function isDrafting({ scenario }: { scenario: Scenario }): boolean {
  return scenario.review.drafting
}

export function ScenarioPage(): ReactNode {
  const params = useParams({ from: "/scenarios/$scenarioId" })
  const query = useRead("GET /scenarios/find", params, { pollWhile: isDrafting })
  useRefreshOnChange(query.data?.scenario.review.draftAssertionIds.join())
  return <Loaded query={query}>{({ scenario }) => <ScenarioView scenario={scenario} />}</Loaded>
}
