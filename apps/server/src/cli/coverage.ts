import { BitfabApi } from "@bitfab/api"
import { counted, describeCoverage } from "@bitfab/api/internal"

interface CoverageFlags {
  add?: boolean
  limit?: number
  since?: string
}

export async function showCoverage(datasetId: string, flags: CoverageFlags): Promise<void> {
  const { datasets } = new BitfabApi()
  const options = { limit: flags.limit, createdAfter: flags.since }
  const added = flags.add ? await datasets.addSuggestions(datasetId, options) : undefined
  const coverage = await datasets.coverage(datasetId, options)
  console.log(JSON.stringify({ ...coverage, addedTraceIds: added?.addedTraceIds }))

  if (added) console.error(`Added ${counted(added.addedTraceIds.length, "trace")}.`)
  console.error(describeCoverage(coverage).join("\n"))
  const suggested = coverage.suggestedTraceIds.length
  if (suggested > 0) console.error(`--add adds ${counted(suggested, "suggested trace")}.`)
}
