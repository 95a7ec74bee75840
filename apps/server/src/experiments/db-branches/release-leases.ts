import { errorMessage } from "@bitfab/core"
import { HttpError } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { endLeases, type LeaseFilter } from "./leases"

/** Ends leases, and waits until their branches are gone. Never call it in a transaction. */
export async function releaseLeases(scope: Scope, filter: LeaseFilter): Promise<void> {
  const leases = await endLeases(scope, filter)
  try {
    await Promise.all(leases.map((lease) => scope.branches?.destroy(lease)))
  } catch (error) {
    throw new HttpError(
      503,
      `A database branch could not be released; try again. ${errorMessage(error)}`,
    )
  }
}
