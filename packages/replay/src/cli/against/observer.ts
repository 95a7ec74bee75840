// Runs in an item's process, and notes what the worker needs to know of it under --against.
import type { RecordedSpan } from "@bitfab/api"
import type { TraceRecord } from "@bitfab/core/integration"
import type { Grading } from "../../item/graders"
import type { Pipeline } from "../../registry/pipeline"
import { loadedFiles } from "../loaded-code"
import type { MockedCall } from "./untested/hidden-functions"
import { type ScriptCoverage, startCoverage } from "./untested/start-coverage"

export type Side = "head" | "base"

export interface Observation {
  /** The files that the process has loaded so far, installed packages aside. */
  files: string[]
  pipeline: Pick<Pipeline, "traceFunctionKey" | "transform">
  /** On the head, once the last item of the process has ended. */
  coverage?: { scripts: ScriptCoverage[]; mocked: MockedCall[] }
  /** On the base, if the item is to be graded. It has no `spans` if it crashed. */
  toGrade?: { spans: RecordedSpan[] | undefined }
}

export interface Observer {
  /** Takes the place of the registry's graders. */
  graders?: Grading
  /** Called once the app has loaded, and then for each item that has `ended`. */
  observe(pipeline: Pipeline, ended?: { records: TraceRecord[]; stays: boolean }): Observation
}

function observeApp({ traceFunctionKey, transform }: Pipeline): Observation {
  return { files: [...loadedFiles()], pipeline: { traceFunctionKey, transform } }
}

function mockedCalls(records: TraceRecord[]): MockedCall[] {
  return records.flatMap((record) =>
    record.operation === "external_span" && record.mockSource
      ? [{ name: record.name, functionName: record.functionName }]
      : [],
  )
}

function headObserver(): Observer {
  const takeCoverage = startCoverage()
  let mocked: MockedCall[] = []
  return {
    observe(pipeline, ended) {
      mocked = mocked.concat(mockedCalls(ended?.records ?? []))
      const coverage = ended && !ended.stays ? { scripts: takeCoverage(), mocked } : undefined
      return { ...observeApp(pipeline), coverage }
    },
  }
}

/** The head's graders cannot be loaded here, so the spans go to the worker, which has them. */
function baseObserver(): Observer {
  let toGrade: Observation["toGrade"]
  return {
    graders: {
      isEmpty: false,
      async grade(_original, spans) {
        toGrade = { spans }
        return []
      },
    },
    observe(pipeline) {
      const observation = { ...observeApp(pipeline), toGrade }
      toGrade = undefined
      return observation
    },
  }
}

/** Call it before the app loads. */
export function startObserver(side: Side): Observer {
  return side === "head" ? headObserver() : baseObserver()
}
