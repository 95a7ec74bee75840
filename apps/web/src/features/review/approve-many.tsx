import type { StoredTraceAssertion } from "@bitfab/api"
import { type ReactNode, useState } from "react"
import type { FormValues } from "../../lib/form-values"
import { plural } from "../../lib/format"
import { toggled } from "../../lib/toggled"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { Checkbox } from "../../ui/fields"
import { useDraftState } from "../../ui/form-draft"
import { AssertionWording } from "../assertions/assertion-facts"
import { wordingKey } from "../assertions/checks"
import { versionKey } from "../assertions/review-writes"
import styles from "./review.module.css"

type Assertions = StoredTraceAssertion[]

/** Lists the assertions as they were when the dialog opened. A box's value names their versions. */
function Wordings({ assertions }: { assertions: Assertions }): ReactNode {
  const [groups] = useState(() => [...Map.groupBy(assertions, wordingKey)])
  // A tick belongs to a wording, so one that a colleague has reworded comes back unticked.
  const [ticked, setTicked] = useDraftState<ReadonlySet<string>>("chosen", new Set())
  const isAll = groups.every(([key]) => ticked.has(key))
  return (
    <>
      <Checkbox
        label="Tick all"
        checked={isAll}
        onChange={() => setTicked(new Set(isAll ? [] : groups.map(([key]) => key)))}
      />
      <hr />
      {groups.map(([key, group]) => {
        const [first] = group as [StoredTraceAssertion]
        return (
          <div key={key} className="stack-sm">
            <Checkbox
              label={`${first.assertion} (${plural(group.length, "trace")})`}
              name="chosen"
              value={JSON.stringify(group.map(({ id, version }) => [id, version]))}
              checked={ticked.has(key)}
              onChange={() => setTicked(toggled(ticked, key))}
            />
            <div className={styles.details}>
              <AssertionWording assertion={first} />
            </div>
          </div>
        )
      })}
    </>
  )
}

interface ApproveManyProps {
  assertions: Assertions
  approve: (assertions: Assertions) => Promise<void>
}

export function ApproveMany({ assertions, approve }: ApproveManyProps): ReactNode {
  function submit(form: FormValues): Promise<void> {
    const seen = new Map<string, string>(form.all("chosen").flatMap((value) => JSON.parse(value)))
    const chosen = assertions.flatMap((each) => {
      const version = seen.get(each.id)
      return version ? { ...each, version } : []
    })
    if (chosen.length === 0) throw new Error("Tick at least one assertion.")
    return approve(chosen)
  }

  return (
    <FormDialog
      trigger={<Button>Approve many</Button>}
      title="Approve these assertions?"
      description="These are the ones loaded in the list. Those that say the same are shown once."
      submitLabel="Approve ticked"
      version={assertions.map(versionKey).join()}
      onSubmit={submit}
    >
      <Wordings assertions={assertions} />
    </FormDialog>
  )
}
