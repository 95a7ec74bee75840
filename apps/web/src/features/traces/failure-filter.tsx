import type { ReactNode } from "react"
import { useRead } from "../../api/hooks"
import { useUrlState } from "../../lib/url-state"
import { FilterCheckbox, FilterSelect } from "../../ui/filters"

/** Narrows the list to what rules and graders fail, and then to one of them. */
export function FailureFilter(): ReactNode {
  const [{ fn, failedGrader, failedGraderId }] = useUrlState()
  const isOn = Boolean(failedGrader || failedGraderId)
  const query = useRead("GET /graders", { traceFunctionKey: fn, limit: 50 }, { enabled: isOn })
  const options = query.data?.graders.map(({ id, name }) => ({ value: id, label: `Fails ${name}` }))
  return (
    <>
      {!failedGraderId && <FilterCheckbox label="Fails a rule or grader" name="failedGrader" />}
      {isOn && (
        <FilterSelect
          label="Failed grader"
          name="failedGraderId"
          any={failedGrader ? "Any of them" : "Failing or not"}
          options={options ?? []}
        />
      )}
    </>
  )
}
