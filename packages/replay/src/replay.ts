import { BitfabError, type Tracer, type UserFunction } from "@bitfab/core"
import { ItemEngine } from "./item/item-engine"
import { toRootFunction } from "./root-function"
import { runReplayWith } from "./run/run-replay-with"
import { Seal } from "./seal/seal"
import type { ReplayOptions } from "./types/options"
import type { ReplayResult } from "./types/results"
import { validateReplayOptions } from "./validate-options"

/**
 * Runs `fn` on the inputs of recorded traces, with mocked calls answered from each recording, and
 * stores the runs as an experiment. An item that fails never rejects the promise.
 */
export async function replay<TReturn>(
  client: Tracer,
  traceFunctionKey: string,
  fn: UserFunction<TReturn | Promise<TReturn>>,
  options: ReplayOptions = {},
): Promise<ReplayResult<TReturn>> {
  const root = toRootFunction(client, traceFunctionKey, fn)
  validateReplayOptions(options)
  if (options.concurrency?.primitive === "process") {
    throw new BitfabError(
      'replay() runs its items in this process. For the primitive "process", use bitfab-replay.',
    )
  }
  const seal = new Seal("marked", options)
  try {
    seal.start(client, options)
    const engine = new ItemEngine(client, root, options, { seal })
    const replaying = seal.aside(() => runReplayWith(engine, { client, traceFunctionKey, options }))
    return (await replaying) as ReplayResult<TReturn>
  } finally {
    seal.release()
  }
}
