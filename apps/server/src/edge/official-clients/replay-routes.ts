// The replay routes that the official clients call. They name an experiment a "test run".

import type { ParsedInput, ReplayShard } from "@bitfab/api/contract"
import { badRequest } from "../../base/http/errors"
import type { SomeHandlers } from "../../base/http/handlers"
import type { Scope } from "../../base/scope"
import { getExperimentRow } from "../../experiments/queries"
import { completeReplay, heartbeat, interruptReplay } from "../../experiments/replay/end-replay"
import { replayTraces } from "../../experiments/replay/replay-status"
import { resumeReplay } from "../../experiments/replay/resume-replay"
import { startReplay } from "../../experiments/replay/start-replay"

function readRef({ experimentId, testRunId, shard }: ParsedInput<"POST /replay/complete">): {
  id: string
  shard?: ReplayShard
} {
  const id = experimentId ?? testRunId
  if (!id) throw badRequest("Send the experimentId that the start of the replay returned.")
  if (testRunId && testRunId !== id) throw badRequest("experimentId and testRunId must be equal.")
  return { id, shard }
}

function withTestRun<Started extends Record<"experimentId" | "experimentUrl", string | null>>(
  started: Started,
): Started & Record<"testRunId" | "testRunUrl", string | null> {
  return { ...started, testRunId: started.experimentId, testRunUrl: started.experimentUrl }
}

/** These clients ask until their traces have arrived, and only then complete the replay. */
async function arrivedTraceIds(
  scope: Scope,
  experimentId: string,
  expectedSpanCounts: Record<string, number>,
): Promise<Record<string, string>> {
  await getExperimentRow(scope, experimentId)
  const expected = Object.entries(expectedSpanCounts)
  const traces = await replayTraces(
    scope,
    experimentId,
    expected.map(([id]) => id.toLowerCase()),
  )
  const byId = new Map(traces.map((trace) => [trace.id, trace]))
  return Object.fromEntries(
    expected.flatMap(([clientId, spanCount]) => {
      const trace = byId.get(clientId.toLowerCase())
      // A dropped trace keeps no spans, so a client that waited for them would wait in vain.
      const arrived = trace?.closed && (trace.status === "dropped" || trace.spanCount >= spanCount)
      return arrived ? [[clientId, trace.id]] : []
    }),
  )
}

export const replayRoutes = {
  "POST /replay/start": async (caller, input) => withTestRun(await startReplay(caller, input)),
  "POST /replay/resume": async (caller, input) => withTestRun(await resumeReplay(caller, input)),
  "POST /replay/status": async (caller, input) => ({
    traceIds: await arrivedTraceIds(caller, readRef(input).id, input.expectedSpanCounts),
  }),
  "POST /replay/heartbeat": (caller, input) => heartbeat(caller, readRef(input)),
  "POST /replay/interrupt": (caller, input) => interruptReplay(caller, readRef(input)),
  "POST /replay/complete": (caller, input) => completeReplay(caller, readRef(input)),
} satisfies SomeHandlers
