import type { Grader } from "@bitfab/api"
import { Link, useParams } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { Facts } from "../../ui/facts"
import { Card, Page, Section } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { GraderDialog, graderRunner } from "./grader-dialog"
import { GraderVerdicts } from "./grader-verdicts"

function GraderView({ grader }: { grader: Grader }): ReactNode {
  const graderId = grader.id
  const verdicts = useRead("GET /graderVerdicts", { graderId })
  const save = useWrite("POST /graders")
  const isArchived = grader.status === "archived"
  const facts = {
    Function: grader.traceFunctionKey,
    "Run by": graderRunner(grader),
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
          <Button
            onClick={() => save.mutate({ graderId, status: isArchived ? "active" : "archived" })}
          >
            {isArchived ? "Restore" : "Archive"}
          </Button>
          <GraderDialog trigger={<Button>Edit</Button>} saved={grader} />
        </>
      }
    >
      <Card padded>
        <Facts layout="list" facts={facts} />
      </Card>
      <Section title="Latest verdicts">
        <Loaded query={verdicts}>{(data) => <GraderVerdicts {...data} by="trace" />}</Loaded>
      </Section>
    </Page>
  )
}

export function GraderPage(): ReactNode {
  const query = useRead("GET /graders/:graderId", useParams({ from: "/graders/$graderId" }))
  return <Loaded query={query}>{({ grader }) => <GraderView grader={grader} />}</Loaded>
}
