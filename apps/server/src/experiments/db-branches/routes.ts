import type { dbBranchContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { releaseLeases } from "./release-leases"
import { resolveLease } from "./resolve-lease"

export const dbBranchRoutes: Handlers<typeof dbBranchContract> = {
  "POST /replay/resolveDbBranchLease": resolveLease,
  "POST /replay/releaseDbBranchLease": async (caller, { neonBranchId }) => {
    await releaseLeases(caller, { branchId: neonBranchId })
    return { released: true }
  },
}
