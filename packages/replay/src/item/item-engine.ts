import type { Tracer } from "@bitfab/core"
import type { MockSettings } from "../mocking/item-mocks"
import { registeredOverrides, toResolver } from "../mocking/overrides"
import { readRecording } from "../read-recording"
import type { RootFunction } from "../root-function"
import type { ReplayOptions } from "../types/options"
import { Attempt, type ItemHost } from "./attempt"
import { failItem } from "./blank-item"
import { Graders, type Grading } from "./graders"
import type { EndedItem, ItemJob, ItemPlace, ItemRunner } from "./item-runner"
import { type PreparedInputs, prepareInputs } from "./prepare-inputs"

/** Runs items in this process. Call it from `seal.aside`, which the user's callbacks then inherit. */
export class ItemEngine implements ItemRunner, ItemPlace {
  readonly spares = 0
  readonly mockSettings: MockSettings
  readonly graders: Grading

  constructor(
    readonly client: Tracer,
    readonly root: RootFunction,
    readonly options: ReplayOptions,
    readonly host: ItemHost,
  ) {
    const { mock = "marked", mockOverride = [] } = options
    const overrides = [...[mockOverride].flat().map(toResolver), ...registeredOverrides(client)]
    this.mockSettings = { ...options, mock, overrides }
    this.graders = host.graders ?? new Graders(client.codec, options)
  }

  prepare(): ItemPlace {
    return this
  }

  async run(received: ItemJob): Promise<EndedItem> {
    const job = { ...received, recording: readRecording(received.recording) }
    const { item, recording } = job
    let inputs: PreparedInputs
    try {
      inputs = await prepareInputs(item, recording, this.client.codec, this.options)
    } catch (error) {
      failItem(item, "replay", error)
      return { item }
    }
    if (this.options.dryRun) return { item }
    const attempt = new Attempt(this, job, inputs)
    await attempt.execute()
    await attempt.grade()
    return { item, trace: attempt.run, hasAskedModel: attempt.mocks.log.hasAskedModel }
  }
}
