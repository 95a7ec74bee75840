import { contract } from "@bitfab/api/contract"
import { showExperimentLine } from "../render/experiments"
import { showTime } from "../render/figures"
import { count, facts, labelled, lines, NOTE_CHARS, quoteName } from "../render/text"
import { defineTool, inParts } from "../tool"
import { graderTools } from "./grader-assignment"

const getReplayStatus = defineTool({
  name: "get_replay_status",
  description:
    "Read how far a replay has come: finished and remaining attempts, whether it can be resumed, and its traces' local and server ids.",
  effect: "reads",
  input: contract["GET /experiments/:experimentId/replayStatus"].input.extend(inParts),
  async run(input, call) {
    const status = await call.request("GET /experiments/:experimentId/replayStatus", input)
    const ids = Object.entries(status.traceIds).map(([local, server]) =>
      local === server ? server : `${quoteName(local)} → ${server}`,
    )
    return lines(
      facts(
        `Experiment ${status.experimentId}`,
        status.status,
        `${count(status.finishedAttempts, "attempt")} finished, ${status.remainingAttempts} remaining`,
        status.remainingShards.length > 0 && `shards left: ${status.remainingShards.join(", ")}`,
        `last active ${showTime(status.lastActivityAt)}`,
      ),
      facts(`resumable: ${status.resumable}`, status.resumeRefusal),
      ids.length > 0 && "Replay trace ids (local → server, where the two differ):",
      ...ids,
    )
  },
})

const saveExperiment = defineTool({
  name: "save_experiment",
  description:
    'Change an experiment; send at least one field. "" clears name or notes, and experimentGroupId: null ungroups. status completed grades what has arrived; interrupted allows a resume.',
  effect: "overwrites",
  input: contract["PATCH /experiments/:experimentId"].input,
  async run(input, call) {
    const { experiment } = await call.request("PATCH /experiments/:experimentId", input)
    const { experimentGroupId, experimentGroupName } = experiment
    return lines(
      `Saved experiment ${showExperimentLine(experiment)}`,
      experimentGroupId
        ? `Group ${experimentGroupId} ${quoteName(experimentGroupName)}`
        : "No group",
      labelled("Notes", experiment.notes, NOTE_CHARS),
    )
  },
})

const judgeExperiment = defineTool({
  name: "judge_experiment",
  description:
    "Judge an experiment's verdicts that are waiting, or that the judge failed on, on the replays and their originals. It returns at once: read get_experiment afterwards.",
  effect: "overwrites",
  input: contract["POST /experiments/:experimentId/judge"].input,
  async run(input, call) {
    const { queued } = await call.request("POST /experiments/:experimentId/judge", input)
    return `Queued ${count(queued, "evaluation")}.`
  },
})

export const experimentTools = [
  getReplayStatus,
  saveExperiment,
  judgeExperiment,
  ...graderTools("experiment", {
    add: "Attach graders to an experiment. Idempotent. A finished one is not regraded: rerun_graders_on_experiment does that.",
    remove:
      "Detach graders from an experiment. Permanent on a finished one; a pending one regains its dataset's graders when it completes.",
    rerun: "Grade an experiment's replays again (never the originals)",
  }),
]
