import type { ReactNode } from "react"
import { CodeBlock } from "../../ui/code-block"

interface ReplayCommandProps {
  datasetId?: string
  traceId?: string
}

export function ReplayCommand({ datasetId, traceId }: ReplayCommandProps): ReactNode {
  const ofMany = datasetId ? `--dataset-id ${datasetId}` : "--limit 10"
  const selection = traceId ? `--trace-ids ${traceId}` : ofMany
  const command = `npx --no-install bitfab-replay --registry <file> <pipeline> ${selection}`
  return <CodeBlock what="the replay command" code={command} />
}
