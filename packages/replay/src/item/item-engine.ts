import type { Tracer } from "@bitfab/core"
import type { MockSettings } from "../mocking/item-mocks"
import { registeredOverrides, toResolver } from "../mocking/overrides"
import type { RootFunction } from "../root-function"
import type { ReplayOptions } from "../types/options"
import { Attempt } from "./attempt"
import { failItem } from "./blank-item"
import { Graders } from "./graders"
import type { EndedItem, ItemJob, ItemRunner } from "./item-runner"
import { type PreparedInputs, prepareInputs } from "./prepare-inputs"

/** Runs items in this process. */
export class ItemEngine implements ItemRunner {
  readonly mockSettings: MockSettings
  readonly graders: Graders

  constructor(
    readonly client: Tracer,
    readonly root: RootFunction,
    readonly options: ReplayOptions,
  ) {
    const { mock = "marked", mockOverride = [] } = options
    const overrides = [...[mockOverride].flat().map(toResolver), ...registeredOverrides(client)]
    this.mockSettings = { ...options, mock, overrides }
    this.graders = new Graders(client.codec, options)
  }

  async run(job: ItemJob): Promise<EndedItem> {
    const { item, recording } = job
    let inputs: PreparedInputs
    try {
      inputs = await prepareInputs(item, recording, this.client.codec, this.options)
    } catch (error) {
      failItem(item, "replay", error)
      return { item }
    }
    if (this.options.dryRun) return { item }
    const attempt = new Attempt(this, job)
    await attempt.execute(inputs)
    await attempt.grade()
    return { item, trace: attempt.run }
  }
}
