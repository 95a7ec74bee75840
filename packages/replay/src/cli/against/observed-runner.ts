import type { Recording } from "@bitfab/api"
import type { EndedItem, ItemJob, ItemPlace, ItemRunner } from "../../item/item-runner"
import type { ItemProcesses } from "../isolation/item-processes"
import type { BaseGuard } from "./base-guard"
import type { Observation } from "./observer"

type AfterItem = (observation: Observation, ended: EndedItem, job: ItemJob) => unknown

/** One side's processes, with what each of them observed handed to `afterItem`. */
export function observedRunner(
  processes: ItemProcesses,
  guard: BaseGuard,
  afterItem: AfterItem,
): ItemRunner {
  return {
    spares: processes.spares,
    async prepare(recording: Recording): Promise<ItemPlace> {
      const place = await processes.prepare(recording)
      return {
        async run(job) {
          const ended = await place.run(job)
          const observation = place.observation as Observation
          // If the process dies in the next turn, this turn's spans must not be graded in its place.
          place.observation = { ...observation, toGrade: undefined }
          await afterItem(observation, ended, job)
          return ended
        },
        discard: () => place.discard(),
      }
    },
    check() {
      guard.check()
      processes.check()
    },
  }
}
