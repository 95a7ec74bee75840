import type { JudgeAgreement } from "@bitfab/api"
import { Scale } from "lucide-react"
import type { ReactNode } from "react"
import { useRead } from "../../api/hooks"
import { formatCount, formatPercent } from "../../lib/format"
import { Section } from "../../ui/page"
import { Empty, Loaded } from "../../ui/states"
import { type Column, Table } from "../../ui/table"

const figure = { width: 190, align: "end" } as const

const columns: Column<JudgeAgreement>[] = [
  { header: "Model", cell: ({ model }) => <div className="truncate">{model}</div> },
  {
    ...figure,
    header: "Agreed",
    cell: ({ agreed, compared }) =>
      `${formatCount(agreed)} of ${formatCount(compared)} (${formatPercent(agreed / compared)})`,
  },
  { ...figure, header: "Passed what people failed", cell: (row) => formatCount(row.falsePasses) },
  { ...figure, header: "Failed what people passed", cell: (row) => formatCount(row.falseFails) },
]

export function JudgeAgreementSection(): ReactNode {
  const query = useRead("GET /judgeAgreement", {})
  return (
    <Section title="Judge agreement">
      <p className="small muted">
        Only runs that a person also gave a verdict count. Give one where you agree too, or the
        judge will look worse than it is.
      </p>
      <Loaded query={query}>
        {({ models }) => (
          <Table
            label="Agreement by model"
            columns={columns}
            rows={models}
            rowKey={({ model }) => model}
            empty={
              <Empty icon={Scale} title="Nothing to compare yet">
                Choose Give verdict on an assertion or a grader that the judge has decided.
              </Empty>
            }
          />
        )}
      </Loaded>
    </Section>
  )
}
