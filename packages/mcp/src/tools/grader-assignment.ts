import {
  type AddGradersResult,
  BitfabError,
  type Dataset,
  type GraderRerun,
  type RemoveGradersResult,
  type RerunGradersResult,
} from "@bitfab/api"
import { contract } from "@bitfab/api/contract"
import { z } from "zod"
import { count, labelledIds, lines } from "../render/text"
import { defineTool, type Tool, type ToolCall } from "../tool"

const RERUN_WAIT_MS = 90_000

export function showAddedGraders(result: AddGradersResult): string {
  return lines(
    labelledIds("Added", result.addedGraderIds),
    labelledIds("Already assigned", result.alreadyAssignedGraderIds),
    labelledIds("Skipped as unknown, archived or of another function", result.skippedGraderIds),
  )
}

export function showRemovedGraders(result: RemoveGradersResult): string {
  return lines(
    labelledIds("Removed", result.removedGraderIds),
    labelledIds("Not assigned", result.notAssignedGraderIds),
  )
}

function showProgress({ progress }: GraderRerun): string {
  return `${progress?.completedTraces} of ${progress?.totalTraces} traces graded`
}

async function showOnceRegraded(
  call: ToolCall,
  { run: first, joinedExisting }: RerunGradersResult,
  read: (runId: string) => Promise<{ run: GraderRerun | null }>,
): Promise<string> {
  const run = await call.wait({
    first,
    read: async () => (await read(first.id)).run ?? first,
    isSettled: ({ status }) => status === "completed" || status === "errored",
    describe: showProgress,
    withinMs: RERUN_WAIT_MS,
  })
  if (run.status === "errored") throw new BitfabError(`The rerun failed: ${run.error}`)
  const joined = joinedExisting && "Joined a rerun that was already going."
  if (!run.result) {
    return lines(joined, `Still running: ${showProgress(run)}. Call again to keep waiting.`)
  }
  const { gradersRun, tracesGraded } = run.result
  return lines(
    joined,
    `Ran ${count(gradersRun, "grader")} on ${count(tracesGraded, "trace")}. Read the results with get_grader_verdicts.`,
  )
}

async function showCancelled(
  call: ToolCall,
  { run }: { run: GraderRerun | null },
): Promise<string> {
  if (!run) return "No rerun is going on."
  const { cancelledTraces } = await call.request("POST /graderReruns/:runId/cancel", {
    runId: run.id,
  })
  return `Cancelled, with ${count(cancelledTraces, "trace")} left.`
}

const PATHS = { dataset: "/datasets/:datasetId", experiment: "/experiments/:experimentId" } as const

/** The tools that add, remove and rerun graders, which datasets and experiments both have. */
export function graderTools(
  subject: keyof typeof PATHS,
  descriptions: Record<"add" | "remove" | "rerun", string>,
  heading?: (dataset: Dataset) => string,
): Tool[] {
  const path = PATHS[subject]
  return [
    defineTool({
      name: `add_graders_to_${subject}`,
      description: descriptions.add,
      effect: "adds",
      input: contract[`POST ${path}/graders`].input,
      async run(input, call) {
        const result = await call.request(`POST ${path}/graders`, input)
        return lines("dataset" in result && heading?.(result.dataset), showAddedGraders(result))
      },
    }),
    defineTool({
      name: `remove_graders_from_${subject}`,
      description: descriptions.remove,
      effect: "overwrites",
      input: contract[`POST ${path}/removeGraders`].input,
      async run(input, call) {
        const result = await call.request(`POST ${path}/removeGraders`, input)
        return lines("dataset" in result && heading?.(result.dataset), showRemovedGraders(result))
      },
    }),
    defineTool({
      name: `rerun_graders_on_${subject}`,
      description: `${descriptions.rerun}, overwriting earlier verdicts. Defaults to all its graders, and refuses others. Waits up to 90 s; a repeat joins the job, and cancel stops it.`,
      effect: "overwrites",
      input: contract[`POST ${path}/rerunGraders`].input.extend({ cancel: z.boolean().optional() }),
      async run({ graderIds, cancel, ...id }, call) {
        if (cancel) return showCancelled(call, await call.request(`GET ${path}/rerunGraders`, id))
        const started = await call.request(`POST ${path}/rerunGraders`, { ...id, graderIds })
        return showOnceRegraded(call, started, (runId) =>
          call.request(`GET ${path}/rerunGraders`, { ...id, runId }),
        )
      },
    }),
  ]
}
