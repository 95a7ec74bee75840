import type { RecordedSpan, Recording } from "@bitfab/api"
import { errorMessage, type FinishedSpan, type SpanType, type ValueCodec } from "@bitfab/core"
import { getOrCreate } from "../get-or-create"
import type { ItemMocks } from "../mocking/item-mocks"
import { displayName } from "../mocking/recorded-calls"
import { recordedArguments, recordedOutput } from "../recorded-values"
import { isUnexecutedCase } from "../seeding/unexecuted-case"
import { settlesWithin } from "../timing"
import type { GraderInput, GraderSpan, ReplayGrader } from "../types/graders"
import type { ReplayOptions } from "../types/options"
import type { ReplayGraderResult } from "../types/results"

type Verdict = ReplayGraderResult["replay"]

function asRecorded({ input, output, parentId, error, ...span }: FinishedSpan): RecordedSpan {
  return {
    ...span,
    parentId: parentId ?? null,
    error: error ?? null,
    input: input.json,
    inputMeta: input.meta,
    output: output?.json,
    outputMeta: output?.meta,
    outputSummary: false,
  }
}

/** A replay's spans as a recording lists them. Mocking must not look like calls that went missing. */
export function replayedSpans(spans: FinishedSpan[], mocks: ItemMocks): RecordedSpan[] {
  return spans
    .toSorted((a, b) => a.startedAtUs - b.startedAtUs)
    .flatMap((span) => [asRecorded(span), ...mocks.skippedBeneath(span)])
}

function toGraderSpan(codec: ValueCodec, span: RecordedSpan): GraderSpan {
  return {
    id: span.id,
    parentId: span.parentId,
    traceFunctionKey: span.traceFunctionKey ?? "",
    name: displayName(span),
    type: (span.type ?? "custom") as SpanType,
    input: recordedArguments(codec, span),
    output: recordedOutput(codec, span),
    error: span.error,
    durationMs: Math.round(((span.endedAtUs ?? 0) - (span.startedAtUs ?? 0)) / 1000),
    mocked: span.mocked,
  }
}

function toVerdict(answer: unknown): Verdict {
  const { pass, reason } = typeof answer === "boolean" ? { pass: answer } : Object(answer)
  if (typeof pass !== "boolean") {
    throw new Error(`it must return a boolean or { pass, reason }, not ${String(answer)}`)
  }
  return { verdict: pass ? "pass" : "fail", reason: typeof reason === "string" ? reason : null }
}

export type Grading = Pick<Graders, "isEmpty" | "grade">

/** Runs the TypeScript graders of one replay. */
export class Graders {
  readonly #graders: [name: string, grader: ReplayGrader][]
  /** Each original is graded once, however many attempts repeat it. */
  readonly #originals = new Map<string, Promise<Verdict[]>>()

  constructor(
    readonly codec: ValueCodec,
    readonly options: ReplayOptions,
  ) {
    this.#graders = Object.entries(options.graders ?? {})
  }

  get isEmpty(): boolean {
    return this.#graders.length === 0
  }

  /** With no `replayed` spans, only the original is graded. */
  async grade(original: Recording, replayed?: RecordedSpan[]): Promise<ReplayGraderResult[]> {
    const [before, after] = await Promise.all([
      getOrCreate(this.#originals, original.traceId, () => this.#gradeOriginal(original)),
      replayed ? this.#gradeReplay(replayed) : [],
    ])
    return this.#graders.map(([name], index) => ({
      name,
      original: before[index] ?? null,
      replay: after[index] ?? null,
    }))
  }

  #gradeReplay(spans: RecordedSpan[]): Promise<Verdict[]> {
    return Promise.all(this.#graders.map(([, grader]) => this.#judge(grader, this.#view(spans))))
  }

  #gradeOriginal(original: Recording): Promise<Verdict[]> {
    const neverRan = isUnexecutedCase(original)
    return Promise.all(
      this.#graders.map(async ([, grader]) => {
        let readSpans = false
        const view = this.#view(original.spans, () => {
          readSpans = true
        })
        // A case that never ran made no calls, which is no baseline for a grader that reads them.
        if (neverRan && view.output === undefined) return null
        const verdict = await this.#judge(grader, view)
        return neverRan && readSpans ? null : verdict
      }),
    )
  }

  /** A fresh copy for each grader, with the spans decoded only if it reads them. */
  #view(recorded: RecordedSpan[], onReadSpans?: () => void): GraderInput {
    const { codec } = this
    const root = recorded.find((span) => span.parentId === null)
    let spans: GraderSpan[] | undefined
    return {
      input: root ? recordedArguments(codec, root) : [],
      output: root && recordedOutput(codec, root),
      get spans(): GraderSpan[] {
        onReadSpans?.()
        spans ??= recorded.map((span) => toGraderSpan(codec, span))
        return spans
      },
    }
  }

  async #judge(grader: ReplayGrader, run: GraderInput): Promise<Verdict> {
    const { itemTimeoutMs } = this.options
    try {
      const answer = Promise.resolve(grader(run))
      if (await settlesWithin(answer, itemTimeoutMs)) return toVerdict(await answer)
      throw new Error(`it did not answer within ${itemTimeoutMs} ms`)
    } catch (error) {
      return { verdict: null, reason: `The grader failed: ${errorMessage(error)}` }
    }
  }
}
