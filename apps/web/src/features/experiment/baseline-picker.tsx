import type { ExperimentOverview, ExperimentSummary } from "@bitfab/api"
import { describeGaps } from "@bitfab/api/internal"
import { type ReactNode, useState } from "react"
import { usePages, useRead } from "../../api/hooks"
import { formatMoment, formatPercent, shortId } from "../../lib/format"
import { useUrlState } from "../../lib/url-state"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { type Option, OptionGroup } from "../../ui/fields"
import { SearchBox } from "../../ui/filters"
import { LoadMore } from "../../ui/load-more"
import { Loaded } from "../../ui/states"
import { experimentName } from "./labels"

const DEFAULT = "default"

/** Runs often share a name, so each also shows its id, time, branch and pass rate. */
function optionOf({ experiment, account }: ExperimentSummary): Option {
  const { id, name, createdAt, gitBranch } = experiment
  const rate = account.passRate !== null && formatPercent(account.passRate)
  const gaps = describeGaps(account).join(" ")
  const facts = [name, shortId(id), formatMoment(createdAt), gitBranch, rate, gaps]
  return { value: id, label: facts.filter(Boolean).join(" · ") }
}

function Choices({ experiment }: Pick<ExperimentOverview, "experiment">): ReactNode {
  const [{ baseline = DEFAULT }] = useUrlState()
  const [search, setSearch] = useState<string>()
  const query = usePages(
    "GET /experiments/summaries",
    { traceFunctionKey: experiment.traceFunctionKey ?? undefined, search, limit: 10 },
    { keepPrevious: true },
  )
  const label = experiment.baselineExperimentId ? "The baseline it started with" : "The originals"
  return (
    <>
      <SearchBox label="Name, branch or id" value={search} onChange={setSearch} />
      <Loaded query={query}>
        {(pages) => {
          const runs = pages.flatMap((page) => page.experiments.map(optionOf))
          const others = runs.filter(({ value }) => value !== experiment.id)
          const options = [{ value: DEFAULT, label }, ...others]
          return (
            <OptionGroup
              label="Runs"
              name="run"
              type="radio"
              options={options}
              chosen={[baseline]}
            />
          )
        }}
      </Loaded>
      <LoadMore query={query} />
    </>
  )
}

export function BaselinePicker({ overview }: { overview: ExperimentOverview }): ReactNode {
  const [, update] = useUrlState()
  const { baselineExperimentId: id } = overview.comparison
  const { data } = useRead(
    "GET /experiments/:experimentId",
    { experimentId: id ?? "" },
    { enabled: !!id },
  )
  const current = id ? (data ? experimentName(data.experiment) : shortId(id)) : "the originals"
  return (
    <FormDialog
      trigger={
        <Button>
          <span className="truncate">Against {current}</span>
        </Button>
      }
      title="Choose a baseline"
      description="The pass rate and the conclusion are measured against it."
      submitLabel="Compare"
      onSubmit={async ({ text }) => {
        const baseline = text("run") === DEFAULT ? undefined : text("run")
        update({ baseline, class: baseline && "lost", reason: undefined })
      }}
    >
      <Choices experiment={overview.experiment} />
    </FormDialog>
  )
}
