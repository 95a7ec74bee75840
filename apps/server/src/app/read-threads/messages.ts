import type { RouteName } from "@bitfab/api/contract"
import type { DatabaseOptions } from "../../base/db/open-database"
import type { HttpError } from "../../base/http/errors"
import type { Services } from "../../base/scope"

export type ThreadSettings = Omit<DatabaseOptions, "onQuery"> & Pick<Services, "env">

export interface ReadTask {
  route: RouteName
  organizationId: string
  memberId: string
  /** Already validated. */
  input: unknown
}

export type ReadAnswer = { body: string } | Pick<HttpError, "status" | "message" | "headers">
