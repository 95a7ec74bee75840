import {
  BitfabError,
  type SpanType,
  type TraceRunOptions,
  type Tracer,
  type UserFunction,
} from "@bitfab/core"
import { endRun } from "../item/end-run"
import { checkKey, checkRootFunction, toRootFunction } from "../root-function"

interface SeedDetails {
  metadata?: Record<string, unknown>
  sessionId?: string
  /** The trace's title. */
  name?: string
}

export interface SeedCaseOptions extends SeedDetails {
  /** The argument array. */
  input: unknown[]
  /** Recorded as the output. */
  expected?: unknown
  /** Never called: it only shows how many arguments `input` needs. */
  fn?: UserFunction
  spanName?: string
  spanType?: SpanType
}

export interface SeedRunOptions<TArgs extends unknown[] = unknown[]> extends SeedDetails {
  args?: TArgs
}

function runOptions(client: Tracer, { name, sessionId, metadata }: SeedDetails): TraceRunOptions {
  if (client.connection.apiKey()) return { seeded: true, name, sessionId, metadata }
  throw new BitfabError("Seeding needs an API key. Set BITFAB_API_KEY, or pass `apiKey`.")
}

/** Throws what `seedTrace` would throw for this case, so that many can be checked before any is sent. */
export function validateSeedCase(traceFunctionKey: string, options: SeedCaseOptions): void {
  checkKey(traceFunctionKey)
  if (!Array.isArray(options?.input)) {
    throw new BitfabError('A seed case needs "input", the array of arguments, as in ["hello"].')
  }
  const { fn, input } = options
  if (fn === undefined) return
  checkRootFunction(traceFunctionKey, fn)
  if (input.length >= fn.length) return
  throw new BitfabError(
    `"${traceFunctionKey}" takes ${fn.length} argument(s), but the case's input has ${input.length}. List each argument in the input array.`,
  )
}

function seedCase(client: Tracer, key: string, options: SeedCaseOptions): string {
  validateSeedCase(key, options)
  const { input, expected, spanName = key, spanType = "function" } = options
  const run = client.createRun(runOptions(client, options))
  run.enter(() => {
    const span = client.startSpan(key, { name: spanName, type: spanType, input })
    // A summary, since it describes the result that is wanted and not one that was returned.
    span.end({ output: expected, kind: "value", summary: true })
  })
  void run.close()
  return run.traceId
}

async function seedByRunning(
  client: Tracer,
  key: string,
  fn: UserFunction,
  options: SeedRunOptions = {},
): Promise<string> {
  const root = toRootFunction(client, key, fn)
  const { args = [] } = options
  if (!Array.isArray(args)) throw new BitfabError('"args" must be the array of arguments.')
  if ((options as SeedCaseOptions).expected !== undefined) {
    throw new BitfabError('A case that is run records its real output, so drop "expected".')
  }
  let spanCount = 0
  const run = client.createRun({ ...runOptions(client, options), onSpan: () => spanCount++ })
  const [outcome] = await Promise.allSettled([run.enter(() => root(args))])
  await endRun(run, () => spanCount)
  const stored = await run.close()
  if (outcome.status === "rejected") throw outcome.reason
  if (stored) return run.traceId
  throw new BitfabError(
    `The function ran, but its trace did not reach ${client.connection.serviceUrl}. Check the server and the API key, then seed it again.`,
  )
}

/** Stores a case as a trace without running anything. It is sent in the background; flush to wait. */
export function seedTrace(
  client: Tracer,
  traceFunctionKey: string,
  options: SeedCaseOptions,
): string
/** Runs `fn` once, with nothing mocked, and stores the run. A throw is recorded, then rethrown. */
export function seedTrace<TArgs extends unknown[]>(
  client: Tracer,
  traceFunctionKey: string,
  fn: (...args: TArgs) => unknown,
  options?: SeedRunOptions<TArgs>,
): Promise<string>
export function seedTrace(
  client: Tracer,
  traceFunctionKey: string,
  caseOrFn: SeedCaseOptions | UserFunction,
  options?: SeedRunOptions,
): string | Promise<string> {
  return typeof caseOrFn === "function"
    ? seedByRunning(client, traceFunctionKey, caseOrFn, options)
    : seedCase(client, traceFunctionKey, caseOrFn)
}
