import type { ApprovalState, StoredTraceAssertion } from "@bitfab/api"
import { useRouter } from "@tanstack/react-router"
import { useState } from "react"
import { useUrlState } from "../../lib/url-state"
import { APPROVAL_STATES } from "../assertions/assertion-facts"
import * as writes from "../assertions/review-writes"

/** A change that can be undone, with the assertions as they were before it. */
interface Step {
  label: string
  assertions: StoredTraceAssertion[]
  isDecision: boolean
}

export interface ReviewSteps {
  lastLabel: string | undefined
  /** Whether this copy of an assertion has been decided here, and so is about to leave the list. */
  isDecided(assertion: StoredTraceAssertion): boolean
  /** A refused assertion is selected again, so that trying again cannot decide another. */
  decide(assertion: StoredTraceAssertion, state: ApprovalState): Promise<void>
  /** Rejects on a failure, for a dialog to show. */
  approveAll(assertions: StoredTraceAssertion[]): Promise<void>
  route(assertion: StoredTraceAssertion, routing: writes.Routing): Promise<unknown>
  undo(): Promise<void>
}

/** What has been done on this visit to the queue, latest last. */
export function useReviewSteps(): ReviewSteps {
  const [, update] = useUrlState()
  const router = useRouter()
  const [steps, setSteps] = useState<Step[]>([])
  const add = (step: Step): void => setSteps((before) => [...before, step])
  const drop = (step: Step): void => setSteps((before) => before.filter((each) => each !== step))
  const last = steps.at(-1)
  const decided = new Set(
    steps.flatMap((step) => (step.isDecision ? step.assertions.map(writes.versionKey) : [])),
  )

  /** The step counts from the key press, so that an undo right after it means this one. */
  async function take(step: Step, write: Promise<boolean>): Promise<boolean> {
    add(step)
    const isMade = await write
    if (!isMade) drop(step)
    return isMade
  }

  /** A write may be answered after the reviewer has left the queue. */
  function select(assertion: StoredTraceAssertion | undefined): void {
    if (router.state.location.pathname === "/review") update({ assertion: assertion?.id })
  }

  return {
    lastLabel: last?.label,
    isDecided: (assertion) => decided.has(writes.versionKey(assertion)),
    async decide(assertion, state) {
      const label = `Moved to ${APPROVAL_STATES[state].label}`
      const assertions = [assertion]
      const step = { label, assertions, isDecision: true }
      if (!(await take(step, writes.decide(assertions, state)))) select(assertion)
    },
    async approveAll(assertions) {
      await writes.sendDecision(assertions, "approved")
      add({ label: `Approved ${assertions.length}`, assertions, isDecision: true })
      select(undefined)
    },
    route(assertion, routing) {
      const write = writes.route(assertion, routing)
      if (!("category_id" in routing)) return write
      const label = assertion.approvalState === "pending" ? "Filed" : "Filed, and moved to Pending"
      return take({ label, assertions: [assertion], isDecision: false }, write)
    },
    async undo() {
      if (!last) return
      drop(last)
      if (await writes.undo(last.assertions)) select(last.assertions[0])
      // Otherwise trying again would undo the step before it.
      else add(last)
    },
  }
}
