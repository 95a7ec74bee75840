import type { ExperimentOverview } from "@bitfab/api"
import type { ReactNode } from "react"
import { formatCount } from "../../lib/format"
import { Disclosure } from "../../ui/disclosure"
import { Facts } from "../../ui/facts"
import { Section } from "../../ui/page"
import { Empty } from "../../ui/states"
import { type Column, Table } from "../../ui/table"
import { countColumn, ResultBar } from "./tally"

type Grader = ExperimentOverview["graders"][number]
type Row = Pick<Grader, "id" | "name" | "pairs" | "verdicts">
type CategoryRow = ExperimentOverview["rollup"]["categories"][number]

const pairsOf = ({ pairs }: Row): Row["pairs"] => pairs

const columns: Column<Row>[] = [
  {
    header: "Name",
    cell: ({ name, pairs, verdicts }) => (
      <div className="stack-sm">
        <span className="truncate">{name}</span>
        <div className="row">
          <ResultBar counts={pairs} />
        </div>
        {pairs["no-baseline"] > 0 && (
          <span className="small muted">
            {formatCount(pairs["no-baseline"])} with no baseline. In all,{" "}
            {formatCount(verdicts.passing)} pass and {formatCount(verdicts.failing)} fail by the 75%
            rule.
          </span>
        )}
      </div>
    ),
  },
  countColumn("regressed", 76, pairsOf),
  countColumn("not-compared", 100, pairsOf),
  countColumn("fixed", 60, pairsOf),
]

const categoryColumns: Column<CategoryRow>[] = [
  { header: "Category", cell: ({ category }) => <div className="truncate">{category.title}</div> },
  ...(["Regressed", "Fixed", "Passing", "Failing"] as const).map((header) => ({
    header,
    width: 76,
    align: "end" as const,
    cell: ({ verdicts }: CategoryRow) =>
      formatCount(verdicts[header.toLowerCase() as Lowercase<typeof header>]),
  })),
]

function EarlierWording({ grader }: { grader: Grader }): ReactNode {
  const { name, evaluationFocus, passCriteria, failCriteria } = grader
  const facts = { Judges: evaluationFocus, Passes: passCriteria, Fails: failCriteria }
  return (
    <Disclosure summary={`${name} has been edited since. The wording that this run used`}>
      <Facts layout="list" facts={facts} />
    </Disclosure>
  )
}

export function Breakdown({ overview }: { overview: ExperimentOverview }): ReactNode {
  const { account, graders, rollup } = overview
  const all = {
    id: "all",
    name: "All assertions and graders",
    pairs: account.pairs,
    verdicts: rollup.verdicts,
  }
  const rows: Row[] = graders.toSorted((a, b) => b.pairs.regressed - a.pairs.regressed)
  return (
    <div className="stack">
      <Section title="Assertions and graders">
        <Table
          label="Verdicts by grader"
          columns={columns}
          rows={account.pairs.total > 0 ? [...rows, all] : rows}
          rowKey={({ id }) => id}
          empty={
            <Empty title="No verdicts">
              Approve assertions on the original traces, or attach graders to their dataset.
            </Empty>
          }
        />
        {graders.map((each) => each.editedSince && <EarlierWording key={each.id} grader={each} />)}
      </Section>
      {rollup.categories.length > 0 && (
        <Section title="Categories" note="Only what has a verdict, by the 75% rule">
          <Table
            label="Verdicts by category"
            columns={categoryColumns}
            rows={rollup.categories}
            rowKey={({ category }) => category.id}
          />
        </Section>
      )}
    </div>
  )
}
