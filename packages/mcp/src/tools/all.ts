import type { Tool } from "../tool"
import { assertionTools } from "./assertions"
import { categoryTools } from "./categories"
import { coverageTools } from "./coverage"
import { datasetTools } from "./datasets"
import { experimentGroupTools } from "./experiment-groups"
import { experimentResultTools } from "./experiment-results"
import { experimentTools } from "./experiments"
import { getFunctionOverview } from "./get-function-overview"
import { getReplayDiff } from "./get-replay-diff"
import { getTraces } from "./get-traces"
import { graderTools } from "./graders"
import { scenarioTools } from "./scenarios"
import { searchTools } from "./search"
import { spanTools } from "./spans"
import { verdictTools } from "./verdicts"

export const tools: Tool[] = [
  ...searchTools,
  getFunctionOverview,
  getTraces,
  ...spanTools,
  ...assertionTools,
  ...verdictTools,
  ...categoryTools,
  ...scenarioTools,
  ...datasetTools,
  ...coverageTools,
  ...graderTools,
  ...experimentResultTools,
  getReplayDiff,
  ...experimentTools,
  ...experimentGroupTools,
]
