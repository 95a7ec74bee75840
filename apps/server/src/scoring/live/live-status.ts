import type { LiveStatus } from "@bitfab/api/contract"
import type { Scope } from "../../base/scope"
import { getGraderRow } from "../graders/queries"
import { countUndelivered } from "../webhook/outbox"
import { readWebhookSettings } from "../webhook/settings"
import { readUsage } from "./daily-cap"
import { failureDatasetOf } from "./failure-dataset"
import { readJudgeErrors } from "./judge-errors"

export async function readLiveStatus(
  scope: Scope,
  { graderId }: { graderId: string },
): Promise<LiveStatus> {
  const grader = await getGraderRow(scope, graderId)
  const dataset = await failureDatasetOf(scope, grader)
  return {
    today:
      grader.check || grader.external
        ? null
        : { ...(await readUsage(scope, graderId)), ...(await readJudgeErrors(scope, graderId)) },
    dataset: dataset && { id: dataset.id, name: dataset.name, stopped: dataset.stopped },
    webhook: readWebhookSettings(scope.env)
      ? { undelivered: await countUndelivered(scope, graderId) }
      : null,
  }
}
