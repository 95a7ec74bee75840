import type { ApprovalState } from "@bitfab/api"
import { ListChecks } from "lucide-react"
import { type ReactNode, useEffect, useRef } from "react"
import { usePages } from "../../api/hooks"
import { useCategoryOptions, useMemberOptions } from "../../api/options"
import { keyIn, useUrlState } from "../../lib/url-state"
import { Button, Key } from "../../ui/button"
import { Choices, countedChoices } from "../../ui/choices"
import { FilterSelect } from "../../ui/filters"
import { Page } from "../../ui/page"
import { Empty, Loaded, Outgoing } from "../../ui/states"
import { APPROVAL_STATES } from "../assertions/assertion-facts"
import { FunctionFilter } from "../traces/function-filter"
import { ApproveMany } from "./approve-many"
import { ReviewQueue } from "./review-queue"
import { useReviewSteps } from "./use-review-steps"

interface FiltersProps {
  shown: ApprovalState
  counts: Record<ApprovalState, number> | null | undefined
}

function Filters({ shown, counts }: FiltersProps): ReactNode {
  const [, update] = useUrlState()
  const categories = [{ value: "unfiled", label: "Unfiled" }, ...useCategoryOptions()]
  const members = [{ value: "unassigned", label: "Unassigned" }, ...useMemberOptions("id")]
  return (
    <div className="row-wrap">
      <Choices
        label="State"
        value={shown}
        onChange={(state) => update({ state })}
        choices={countedChoices(APPROVAL_STATES, counts)}
      />
      <FunctionFilter />
      <FilterSelect
        label="Filter by category"
        name="category"
        any="Any category"
        options={categories}
      />
      <FilterSelect
        label="Filter by assignee"
        name="assignee"
        any="Any assignee"
        options={members}
      />
      <span className="push row small muted">
        <Key>J</Key> next <Key>K</Key> previous
      </span>
    </div>
  )
}

export function ReviewPage(): ReactNode {
  const [{ state, fn, category, assignee }, update] = useUrlState()
  const shown = keyIn(APPROVAL_STATES, state) ?? "pending"
  const query = usePages(
    "GET /assertions",
    {
      approvalStates: [shown],
      traceFunctionKey: fn,
      categoryId: category,
      assigneeId: assignee,
      limit: 100,
    },
    { keepPrevious: true },
  )
  const steps = useReviewSteps()
  const listed = query.data?.flatMap((page) => page.assertions) ?? []

  const filters = JSON.stringify([shown, fn, category, assignee])
  const lastFilters = useRef(filters)
  useEffect(() => {
    if (lastFilters.current !== filters) update({ assertion: undefined })
    lastFilters.current = filters
  })

  const undecided = listed.filter(
    (each) => each.approvalState === "pending" && !steps.isDecided(each),
  )
  const actions = (
    <>
      {steps.lastLabel && (
        <>
          <span role="status" className="muted">
            {steps.lastLabel}
          </span>
          <Button shortcut="U" onClick={steps.undo}>
            Undo
          </Button>
        </>
      )}
      {undecided.length > 1 && <ApproveMany assertions={undecided} approve={steps.approveAll} />}
    </>
  )
  const empty = (
    <Empty icon={ListChecks} title={`No ${shown} assertions here`}>
      Assertions are written on a trace, by you, a coding agent or the judge model. One counts in
      experiments once it is approved.
    </Empty>
  )
  return (
    <Page title="Review" actions={actions} fillsWindow>
      <Filters shown={shown} counts={query.data?.[0]?.counts} />
      <Loaded query={query}>
        {() => (
          <Outgoing when={query.isPlaceholderData}>
            <ReviewQueue listed={listed} query={query} steps={steps} empty={empty} />
          </Outgoing>
        )}
      </Loaded>
    </Page>
  )
}
