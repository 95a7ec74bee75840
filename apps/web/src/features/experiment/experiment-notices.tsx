import type { Experiment, ExperimentOverview } from "@bitfab/api"
import { describeProgress } from "@bitfab/api/internal"
import type { ReactNode } from "react"
import { CodeBlock } from "../../ui/code-block"
import { Notice } from "../../ui/notice"
import { Time } from "../../ui/time"

function LastActive({ experiment }: { experiment: Experiment }): ReactNode {
  return (
    <>
      Last active <Time value={experiment.lastActivityAt} />.
    </>
  )
}

/** Why the results are not final or not whole, when they are not. */
export function ExperimentNotices({ overview }: { overview: ExperimentOverview }): ReactNode {
  const { experiment, account } = overview
  const { id, status, resumable, failureReason } = experiment
  const progress = `${describeProgress(account)}.`
  if (resumable) {
    const isQuiet = status === "pending"
    return (
      <div className="stack-sm">
        <Notice tone="warn" title={isQuiet ? "Gone quiet." : "Interrupted."}>
          {progress} <LastActive experiment={experiment} />{" "}
          {isQuiet ? "If its process was killed, resume" : "Resume"} it with the options that it
          started with, or mark it finished.
        </Notice>
        <CodeBlock
          what="the resume command"
          code={`npx --no-install bitfab-replay --registry <file> <pipeline> --resume ${id}`}
        />
      </div>
    )
  }
  if (status === "pending") {
    return (
      <Notice tone="accent" role="status" title="Running.">
        {progress} <LastActive experiment={experiment} /> This page updates by itself.
      </Notice>
    )
  }
  return (
    status === "failed" && (
      <Notice tone="bad" title="The run failed.">
        {failureReason}
      </Notice>
    )
  )
}
