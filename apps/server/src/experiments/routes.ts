import type { SomeHandlers } from "../base/http/handlers"
import { inTransaction } from "../base/scope"
import { findRerun } from "../scoring/graders/reruns"
import { attachGraders, detachGraders } from "./attach-graders"
import { readCodeChange } from "./code-change"
import { readNextRuns } from "./confirmation/next-runs"
import { rerunExperimentGraders } from "./grade-experiment"
import { addGroupGraders, removeGroupGraders } from "./group-graders"
import { saveGroup } from "./groups"
import { judgeWaiting } from "./judge-waiting"
import { listExperimentRows } from "./list-experiments"
import { getExperiment, getExperimentRow, toExperiments } from "./queries"
import { readReplayStatus } from "./replay/replay-status"
import { storeOutcomes } from "./replay/store-outcomes"
import { listGroups, listSummaries, readGroup } from "./summaries"
import { updateExperiment } from "./update-experiment"

export const experimentRoutes = {
  "GET /experiments": async (caller, search) => {
    const { rows, ...page } = await listExperimentRows(caller, search)
    return { experiments: await toExperiments(caller, rows), ...page }
  },
  "POST /replay/outcomes": storeOutcomes,
  "POST /replay/nextRuns": readNextRuns,
  "GET /experiments/summaries": listSummaries,
  "GET /experiments/:experimentId": async (caller, { experimentId }) => ({
    experiment: await getExperiment(caller, experimentId),
  }),
  "PATCH /experiments/:experimentId": async (caller, { experimentId, ...changes }) => ({
    experiment: await updateExperiment(caller, experimentId, changes),
  }),
  "GET /experiments/:experimentId/codeChange": readCodeChange,
  "GET /experiments/:experimentId/replayStatus": readReplayStatus,
  "POST /experiments/:experimentId/judge": judgeWaiting,
  "POST /experiments/:experimentId/graders": (caller, { experimentId, graderIds }) =>
    inTransaction(caller, async (scope) =>
      attachGraders(scope, await getExperimentRow(scope, experimentId), graderIds),
    ),
  "POST /experiments/:experimentId/removeGraders": (caller, { experimentId, graderIds }) =>
    inTransaction(caller, async (scope) =>
      detachGraders(scope, await getExperimentRow(scope, experimentId), graderIds),
    ),
  "POST /experiments/:experimentId/rerunGraders": rerunExperimentGraders,
  "GET /experiments/:experimentId/rerunGraders": async (caller, { experimentId, ...wanted }) => {
    await getExperimentRow(caller, experimentId)
    return { run: await findRerun(caller, experimentId, wanted) }
  },
  "POST /experimentGroups": saveGroup,
  "GET /experimentGroups": listGroups,
  "GET /experimentGroups/:experimentGroupId": readGroup,
  "POST /experimentGroups/:experimentGroupId/graders": addGroupGraders,
  "POST /experimentGroups/:experimentGroupId/removeGraders": removeGroupGraders,
} satisfies SomeHandlers
