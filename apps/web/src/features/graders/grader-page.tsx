import type { Grader } from "@bitfab/api"
import { Link, useParams } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { usePages, useRead, useWrite } from "../../api/hooks"
import { keyIn, useUrlState } from "../../lib/url-state"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { Facts } from "../../ui/facts"
import { optionsOf } from "../../ui/fields"
import { FilterSelect } from "../../ui/filters"
import { Card, Page, Section } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { LongText } from "../../values/long-text"
import { describeCheck } from "../assertions/checks"
import { GraderDialog, graderRunner } from "./grader-dialog"
import { isAnyWaiting, PagedGraderVerdicts } from "./grader-verdicts"
import { LiveScoring } from "./live-scoring"

const VERDICTS = {
  fail: { label: "Failing" },
  pass: { label: "Passing" },
  none: { label: "No verdict" },
}

function Archive({
  grader: { id: graderId, name, status, version },
}: {
  grader: Grader
}): ReactNode {
  const save = useWrite("POST /graders")
  if (status === "archived") {
    const restore = (): void =>
      save.mutate({ graderId, status: "active", expectedVersion: version })
    return <Button onClick={restore}>Restore</Button>
  }
  return (
    <FormDialog
      trigger={<Button>Archive</Button>}
      title={`Archive ${name}?`}
      description="It grades nothing more, and its verdicts stay. Experiments on a dataset that still has it pass no gate until you detach or restore it."
      submitLabel="Archive grader"
      isDestructive
      version={version}
      onSubmit={(_form, expectedVersion) =>
        save.mutateAsync({ graderId, status: "archived", expectedVersion })
      }
    />
  )
}

function GraderView({ grader }: { grader: Grader }): ReactNode {
  const graderId = grader.id
  const [{ verdict }] = useUrlState()
  const verdicts = usePages(
    "GET /graderVerdicts",
    { graderId, verdict: keyIn(VERDICTS, verdict) },
    { keepPrevious: true, pollWhile: isAnyWaiting, follow: grader.live !== null },
  )
  const isArchived = grader.status === "archived"
  const facts = {
    Function: grader.traceFunctionKey,
    "Run by": graderRunner(grader),
    Check: grader.check && <LongText text={describeCheck(grader.check)} initialLength={400} />,
    "What it judges": grader.evaluationFocus,
    "Passes when": grader.passCriteria,
    "Fails when": grader.failCriteria,
    Id: <code>{graderId}</code>,
  }
  return (
    <Page
      title={grader.name}
      parent={<Link to="/graders">Graders</Link>}
      badges={isArchived && <Badge label="Archived" />}
      actions={
        <>
          <Archive grader={grader} />
          <GraderDialog trigger={<Button>Edit</Button>} saved={grader} />
        </>
      }
    >
      <Card padded>
        <Facts layout="list" facts={facts} />
      </Card>
      {grader.live && !isArchived && <LiveScoring graderId={graderId} live={grader.live} />}
      <Section
        title="Verdicts"
        actions={
          <>
            <Link
              className="link"
              to="/traces"
              search={{ fn: grader.traceFunctionKey, failedGraderId: graderId }}
            >
              Traces that fail it
            </Link>
            <FilterSelect
              label="Verdict"
              name="verdict"
              any="Any verdict"
              options={optionsOf(VERDICTS)}
            />
          </>
        }
      >
        <PagedGraderVerdicts query={verdicts} subjects={["trace"]} />
      </Section>
    </Page>
  )
}

export function GraderPage(): ReactNode {
  const query = useRead("GET /graders/:graderId", useParams({ from: "/graders/$graderId" }))
  return <Loaded query={query}>{({ grader }) => <GraderView grader={grader} />}</Loaded>
}
