// The writes that one key or click makes. They can come faster than the screen is read again.

import type { ApprovalState, StoredTraceAssertion } from "@bitfab/api"
import { http } from "../../api/client"
import { refreshAll } from "../../api/hooks"
import { plural } from "../../lib/format"
import { showFailure } from "../../ui/toasts"

type Assertions = StoredTraceAssertion[]
type Selection = { assertionIds: string[]; expectedVersions: Record<string, string> }

export interface Routing {
  category_id?: string | null
  assigneeEmail?: string | null
}

const DECIDED: Record<ApprovalState, string> = {
  approved: "approved",
  rejected: "rejected",
  pending: "reopened",
}

/** For each version that this page replaced, the one that it made, so that it never trips itself. */
const ownVersions = new Map<string, string>()
let lastWrite: Promise<unknown> = Promise.resolve()

export function versionKey({ id, version }: { id: string; version: string }): string {
  return `${id} ${version}`
}

function latestOwnVersion(id: string, version: string): string {
  const next = ownVersions.get(versionKey({ id, version }))
  return next ? latestOwnVersion(id, next) : version
}

/** Sends a write after those before it, then reads the screen again, whatever came of it. */
function inTurn(
  seen: Assertions,
  send: (selection: Selection) => Promise<{ assertions: Assertions }>,
): Promise<Assertions> {
  const write = lastWrite.then(async () => {
    const expectedVersions = Object.fromEntries(
      seen.map(({ id, version }) => [id, latestOwnVersion(id, version)]),
    )
    const { assertions } = await send({ assertionIds: seen.map(({ id }) => id), expectedVersions })
    for (const { id, version } of assertions) {
      const replaced = expectedVersions[id] as string
      if (version !== replaced) ownVersions.set(versionKey({ id, version: replaced }), version)
    }
    return assertions
  })
  lastWrite = write.catch(() => {})
  return write.finally(refreshAll)
}

/** Resolves with whether the write was made. A failure is shown, under the assertions' name. */
async function reported(write: Promise<unknown>, seen: Assertions, done: string): Promise<boolean> {
  const [first, second] = seen
  const subject = second ? `${plural(seen.length, "assertion")} were` : `"${first?.assertion}" was`
  return write.then(
    () => true,
    (error: unknown) => {
      showFailure(error, `${subject} not ${done}.`)
      return false
    },
  )
}

/** Rejects on a failure, for a dialog to show. */
export function sendDecision(seen: Assertions, approvalState: ApprovalState): Promise<Assertions> {
  return inTurn(seen, (selection) =>
    http.request("POST /assertions/review", { ...selection, approvalState }),
  )
}

export function decide(seen: Assertions, state: ApprovalState): Promise<boolean> {
  return reported(sendDecision(seen, state), seen, DECIDED[state])
}

export function undo(seen: Assertions): Promise<boolean> {
  const write = inTurn(seen, (selection) => http.request("POST /assertions/undo", selection))
  return reported(write, seen, "restored")
}

export function route(seen: StoredTraceAssertion, routing: Routing): Promise<boolean> {
  const { id, traceId } = seen
  const write = inTurn([seen], ({ expectedVersions }) => {
    const assertions = [{ id, expectedVersion: expectedVersions[id], ...routing }]
    return http.request("POST /traces/assertions", { updates: [{ traceId, assertions }] })
  })
  return reported(write, [seen], "category_id" in routing ? "filed" : "assigned")
}
