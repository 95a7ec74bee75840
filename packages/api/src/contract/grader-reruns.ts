import { z } from "zod"
import { id, idList, timestamp } from "./common"
import { addedGraders, removedGraders } from "./graders"

const graderRerun = z.object({
  id,
  status: z.enum(["pending", "running", "completed", "errored"]),
  graderIds: z.array(id),
  progress: z
    .object({ completedTraces: z.int(), totalTraces: z.int(), graderCount: z.int() })
    .nullable(),
  result: z.object({ tracesGraded: z.int(), gradersRun: z.int() }).nullable(),
  error: z.string().nullable(),
  createdAt: timestamp,
  updatedAt: timestamp,
})

const startedRerun = z.object({ run: graderRerun, joinedExisting: z.boolean() })

/** The grader routes that datasets and experiments both have. `subject` holds the path's id. */
export function graderRoutes<Subject extends z.ZodRawShape>(subject: z.ZodObject<Subject>) {
  const input = subject.extend({ graderIds: idList })
  return {
    add: { input, output: addedGraders },
    remove: { input, output: removedGraders },
    startRerun: {
      summary: "Start grading its traces again, or join the same run in flight",
      input: subject.extend({ graderIds: idList.optional() }),
      output: startedRerun,
    },
    readRerun: {
      summary:
        "Read its grader rerun: the one named, else the one in flight, else with `latest` the last one",
      input: subject.extend({ runId: id.optional(), latest: z.boolean().optional() }),
      output: z.object({ run: graderRerun.nullable() }),
    },
  }
}

export type GraderRerun = z.output<typeof graderRerun>
export type GraderRerunStatus = GraderRerun["status"]
export type GraderRerunProgress = NonNullable<GraderRerun["progress"]>
export type GraderRerunResult = NonNullable<GraderRerun["result"]>
export type RerunGradersResult = z.output<typeof startedRerun>
