import { setImmediate } from "node:timers/promises"
import { isUnavailable } from "../../base/db/failures"
import type { Scope } from "../../base/scope"
import type { IngestRecord } from "./records"
import { storeRecords } from "./store-records"

interface Waiter {
  records: IngestRecord[]
  resolve(): void
  reject(error: unknown): void
}

async function commit(scope: Scope, group: Waiter[]): Promise<void> {
  try {
    await storeRecords(
      scope,
      group.flatMap(({ records }) => records),
    )
    for (const waiter of group) waiter.resolve()
  } catch (error) {
    if (group.length === 1 || isUnavailable(error)) {
      for (const waiter of group) waiter.reject(error)
      return
    }
    // Retried one at a time, so that one bad request does not fail the others.
    for (const waiter of group) await commit(scope, [waiter])
  }
}

/** Like `storeRecords`, but an organization's requests that arrive together share one commit. */
export function createGroupCommit(): typeof storeRecords {
  const queues = new Map<string, Waiter[]>()

  async function drain(scope: Scope, queue: Waiter[]): Promise<void> {
    while (queue.length > 0) {
      // Lets requests that have already arrived join this group.
      await setImmediate()
      await commit(scope, queue.splice(0))
    }
    queues.delete(scope.organizationId)
  }

  return (scope, records) =>
    new Promise((resolve, reject) => {
      const running = queues.get(scope.organizationId)
      const queue = running ?? []
      queue.push({ records, resolve, reject })
      if (running) return
      queues.set(scope.organizationId, queue)
      void drain(scope, queue)
    })
}
