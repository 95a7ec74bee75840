import { createJudge } from "../base/judge/judge"
import type { Services } from "../base/scope"
import { eraseAfterLateDrops } from "../experiments/erase-traces"
import { recordReplayActivity } from "../experiments/replay/record-replay-activity"
import { followScoringChange } from "../experiments/results/follow-changes"
import { queueLiveScoring } from "../scoring/live/queue-live-scoring"

/** All but the database. This is where the upper layers are plugged into the lower ones. */
export function createServices(env: Services["env"]): Omit<Services, "db"> {
  return {
    env,
    judge: createJudge(env),
    events: new EventTarget(),
    async onTracesChanged(scope, changes) {
      await eraseAfterLateDrops(scope, changes)
      await recordReplayActivity(scope, changes)
      await queueLiveScoring(scope, changes)
    },
    onScoringChanged: followScoringChange,
  }
}
