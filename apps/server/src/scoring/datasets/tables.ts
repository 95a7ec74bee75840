import type { Flag, Timestamp } from "../../base/db/columns"

export interface DatasetRow {
  organizationId: string
  id: string
  traceFunctionKey: string
  name: string
  description: string | null
  golden: Flag
  createdAt: Timestamp
  updatedAt: Timestamp
}

export interface DatasetTables {
  datasets: DatasetRow
  datasetTraces: { organizationId: string; datasetId: string; traceId: string }
  datasetGraders: { organizationId: string; datasetId: string; graderId: string }
}
