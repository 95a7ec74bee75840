import type { GraderVerdict } from "@bitfab/api"
import type { UseInfiniteQueryResult } from "@tanstack/react-query"
import { Link } from "@tanstack/react-router"
import type { ComponentProps, ReactNode } from "react"
import { Badge } from "../../ui/badge"
import { PagedTable } from "../../ui/paged-table"
import { Empty } from "../../ui/states"
import { type Column, Table } from "../../ui/table"
import { Time } from "../../ui/time"
import { LongText } from "../../values/long-text"
import { TraceLink } from "../traces/trace-link"
import { Evidence } from "../verdicts/evidence"
import { GiveVerdict } from "../verdicts/give-verdict"
import { GivenBy, Overruled } from "../verdicts/rulings"
import { VerdictBadge } from "../verdicts/verdict-badge"

const TRACE_KINDS = { production: "Production", replay: "Replay", seeded: "Seeded" }

const SUBJECTS: Record<"grader" | "trace", Column<GraderVerdict>> = {
  grader: {
    header: "Grader",
    width: 200,
    cell: ({ graderId, graderName, graderStatus }) => (
      <div className="row-wrap">
        <Link className="link prose" to="/graders/$graderId" params={{ graderId }}>
          {graderName ?? "Unnamed grader"}
        </Link>
        {graderStatus === "archived" && <Badge label="Archived" />}
      </div>
    ),
  },
  trace: {
    header: "Trace",
    width: 120,
    cell: ({ traceId, traceKind }) => (
      <div className="row-wrap">
        <TraceLink traceId={traceId} />
        <Badge label={TRACE_KINDS[traceKind]} />
      </div>
    ),
  },
}

/** The reason, and anything that keeps the verdict from being current. */
function Reason({ row, showsEvidence }: { row: GraderVerdict; showsEvidence: boolean }): ReactNode {
  const { reason, failureDiagnostic, isWaiting, rerunFailure, outdated } = row
  return (
    <div className="stack-sm">
      <p className="prose">
        <GivenBy verdict={row} /> {isWaiting && <Badge label="Being graded" tone="accent" />}{" "}
        {outdated && <Badge label="Before the last edit" tone="warn" />}{" "}
        <LongText
          text={[...new Set([reason, failureDiagnostic])].filter(Boolean).join("\n")}
          initialLength={400}
        />
      </p>
      {showsEvidence && row.verdict === "fail" && (
        <Evidence traceId={row.traceId} citations={row.evidence} />
      )}
      {rerunFailure && !isWaiting && (
        <p className="prose small muted">
          <Badge label="Not graded again" tone="warn" /> {rerunFailure}
        </p>
      )}
      <Overruled traceId={row.traceId} verdict={row} />
    </div>
  )
}

const columnsOf = (showsEvidence: boolean): Column<GraderVerdict>[] => [
  {
    header: "Verdict",
    width: 110,
    cell: ({ verdict }) => <VerdictBadge verdict={verdict ?? "none"} />,
  },
  { header: "Reason", cell: (row) => <Reason row={row} showsEvidence={showsEvidence} /> },
  { header: "Graded", width: 100, align: "end", cell: (row) => <Time value={row.evaluatedAt} /> },
  {
    header: "Actions",
    headerCell: null,
    width: 190,
    align: "end",
    cell: (row) =>
      row.evaluatedAt && <GiveVerdict variant="quiet" traceId={row.traceId} present={row} />,
  },
]

type Subject = keyof typeof SUBJECTS
type VerdictPage = { verdicts: GraderVerdict[] }

function tableOf(subjects: Subject[]): Omit<ComponentProps<typeof Table<GraderVerdict>>, "rows"> {
  return {
    label: "Grader verdicts",
    // Evidence reads its trace's outline, which a list of many traces cannot afford.
    columns: [
      ...subjects.map((subject) => SUBJECTS[subject]),
      ...columnsOf(!subjects.includes("trace")),
    ],
    rowKey: ({ graderId, traceId }) => graderId + traceId,
    empty: (
      <Empty title="No verdicts here">
        A rule scores every experiment of its function, and a grader those on the datasets that have
        it. A live one scores production traces too.
      </Empty>
    ),
  }
}

export function isAnyWaiting(pages: VerdictPage[]): boolean {
  return pages.some(({ verdicts }) => verdicts.some(({ isWaiting }) => isWaiting))
}

export function GraderVerdicts({ verdicts, by }: VerdictPage & { by: Subject }): ReactNode {
  return <Table {...tableOf([by])} rows={verdicts} />
}

interface PagedGraderVerdictsProps {
  query: UseInfiniteQueryResult<VerdictPage[]>
  subjects: Subject[]
}

export function PagedGraderVerdicts({ query, subjects }: PagedGraderVerdictsProps): ReactNode {
  return <PagedTable {...tableOf(subjects)} query={query} rowsOf={(page) => page.verdicts} />
}
