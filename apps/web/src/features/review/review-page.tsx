import type { ApprovalState } from "@bitfab/api"
import { ListChecks } from "lucide-react"
import { type ReactNode, useState } from "react"
import { usePages, useWrite } from "../../api/hooks"
import { useCategoryOptions, useMemberOptions } from "../../api/options"
import { keyIn, useUrlState } from "../../lib/url-state"
import { Button, Key } from "../../ui/button"
import { Choices, countedChoices } from "../../ui/choices"
import { FilterSelect } from "../../ui/filters"
import { Card, Page } from "../../ui/page"
import { Empty, Loaded } from "../../ui/states"
import { APPROVAL_STATES } from "../assertions/assertion-facts"
import { FunctionFilter } from "../traces/function-filter"
import type { QueuedAssertion } from "./review-item"
import { ReviewQueue } from "./review-queue"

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
        onChange={(state) => update({ state, assertion: undefined })}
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
  const review = useWrite("POST /traces/:traceId/assertions/review")
  const [decided, setDecided] = useState<QueuedAssertion>()

  function decide(assertion: QueuedAssertion, approvalState: ApprovalState): void {
    review.mutate({ traceId: assertion.traceId, assertionIds: [assertion.id], approvalState })
    setDecided(assertion)
  }

  function undo({ id, traceId, approvalState }: QueuedAssertion): void {
    setDecided(undefined)
    const onSuccess = (): void => update({ assertion: id })
    review.mutate({ traceId, assertionIds: [id], approvalState }, { onSuccess })
  }

  const lastDecision = decided && review.variables && !review.isError && (
    <>
      <span role="status" className="muted">
        Moved to {APPROVAL_STATES[review.variables.approvalState].label}
      </span>
      <Button shortcut="U" disabled={review.isPending} onClick={() => undo(decided)}>
        Undo
      </Button>
    </>
  )
  return (
    <Page title="Review" actions={lastDecision} fillsWindow>
      <Filters shown={shown} counts={query.data?.[0]?.counts} />
      <Loaded query={query}>
        {(pages) => {
          const assertions = pages.flatMap((page) => page.assertions)
          return assertions.length > 0 ? (
            <ReviewQueue assertions={assertions} query={query} decide={decide} />
          ) : (
            <Card>
              <Empty icon={ListChecks} title={`No ${shown} assertions here`}>
                Assertions are written on a trace, by you, a coding agent or the judge model. One
                counts in experiments once it is approved.
              </Empty>
            </Card>
          )
        }}
      </Loaded>
    </Page>
  )
}
