import type { Tracer } from "@bitfab/core"
import type { MockSettings } from "../mocking/item-mocks"
import { registeredOverrides, toResolver } from "../mocking/overrides"
import { readRecording } from "../read-recording"
import type { RootFunction } from "../root-function"
import type { ReplayOptions } from "../types/options"
import { Attempt, type ItemHost } from "./attempt"
import { failItem } from "./blank-item"
import type { Conversation } from "./conversation"
import { Graders, type Grading } from "./graders"
import type { EndedItem, ItemJob, ItemPlace, ItemRunner } from "./item-runner"
import { type PreparedInputs, prepareInputs } from "./prepare-inputs"

/** Runs items in this process. Call it from `seal.aside`, which the user's callbacks then inherit. */
export class ItemEngine implements ItemRunner {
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
    const conversation: Conversation = { items: [] }
    return { run: (job) => this.run(job, conversation) }
  }

  async run(received: ItemJob, conversation: Conversation): Promise<EndedItem> {
    const job = { ...received, recording: readRecording(received.recording) }
    const { item, recording } = job
    const previous = [...conversation.items]
    conversation.items.push(item)
    let inputs: PreparedInputs
    try {
      inputs = await prepareInputs(item, recording, this.client.codec, this.options, previous)
    } catch (error) {
      failItem(item, "replay", error)
      return { item }
    }
    if (this.options.dryRun) return { item }
    // The app may keep the connection that an earlier turn opened.
    if (previous.at(-1)?.dbBranchAccessed) item.dbBranchAccessed = true
    const attempt = new Attempt(this, job, inputs, conversation)
    conversation.mocks = attempt.mocks
    await attempt.execute()
    await attempt.grade()
    return { item, trace: attempt.run, hasAskedModel: attempt.mocks.log.hasAskedModel }
  }
}
