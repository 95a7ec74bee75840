import { BitfabError } from "@bitfab/core"
import type { CoverageOptions, DatasetCoverage } from "../contract/coverage"
import type {
  AddDatasetGradersResult,
  AddDatasetTracesResult,
  Dataset,
  DatasetTraceIds,
  ListDatasetsParams,
  RemoveDatasetGradersResult,
  RemoveDatasetTracesResult,
  SaveDatasetParams,
  SaveDatasetResult,
  UpdateDatasetParams,
} from "../contract/datasets"
import type { GraderRerun, RerunGradersResult } from "../contract/grader-reruns"
import type { HttpClient } from "../http-client"
import { type RerunGradersOptions, waitForRerun } from "./grader-reruns"

async function readAllPages<Page extends { nextCursor: string | null }>(
  read: (page: { limit: number; cursor: string | null }) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = []
  let cursor: string | null = null
  do {
    const page: Page = await read({ limit: 100, cursor })
    pages.push(page)
    cursor = page.nextCursor
  } while (cursor)
  return pages
}

/** A server that predates golden datasets leaves the mark out. */
function withGolden(dataset: Dataset): Dataset {
  return { ...dataset, golden: dataset.golden ?? false }
}

async function withDataset<Result extends { dataset: Dataset }>(
  request: Promise<Result>,
): Promise<Result> {
  const result = await request
  return { ...result, dataset: withGolden(result.dataset) }
}

export class DatasetsClient {
  constructor(private readonly http: HttpClient) {}

  /** Creates a dataset, or updates the one with this function and name, unless `createOnly`. */
  save(params: SaveDatasetParams): Promise<SaveDatasetResult> {
    return withDataset(this.http.request("POST /datasets", params))
  }

  /** Golden datasets come first. */
  async list(params: ListDatasetsParams = {}): Promise<Dataset[]> {
    const pages = await readAllPages((page) =>
      this.http.request("GET /datasets", { ...params, ...page }),
    )
    return pages.flatMap((page) => page.datasets).map(withGolden)
  }

  async get(datasetId: string): Promise<Dataset> {
    return withGolden((await this.http.request("GET /datasets/:datasetId", { datasetId })).dataset)
  }

  /** An omitted field is kept, and an empty description clears it. */
  async update(datasetId: string, params: UpdateDatasetParams): Promise<Dataset> {
    const { name, description, golden, archived, expectedVersion } = params ?? {}
    if ([name, description, golden, archived].every((value) => value === undefined)) {
      throw new BitfabError(
        "Nothing to update. Pass at least one of name, description, golden and archived.",
      )
    }
    const input = { datasetId, name, description, golden, archived, expectedVersion }
    return withGolden((await this.http.request("PATCH /datasets/:datasetId", input)).dataset)
  }

  async listTraces(datasetId: string): Promise<DatasetTraceIds> {
    const pages = await readAllPages((page) =>
      this.http.request("GET /datasets/:datasetId/traces", { datasetId, ...page }),
    )
    return { datasetId, traceIds: pages.flatMap((page) => page.traceIds) }
  }

  /** Takes 1 to 100 ids. Unknown ones and those of another function are reported, not refused. */
  addTraces(datasetId: string, traceIds: string[]): Promise<AddDatasetTracesResult> {
    const input = { datasetId, traceIds }
    return withDataset(this.http.request("POST /datasets/:datasetId/traces", input))
  }

  /** What share of its function's recent production traces the dataset represents. */
  coverage(datasetId: string, options: CoverageOptions = {}): Promise<DatasetCoverage> {
    return this.http.request("GET /datasets/:datasetId/coverage", { ...options, datasetId })
  }

  /** Adds every trace that `coverage` suggests for the same options. */
  addSuggestions(
    datasetId: string,
    options: CoverageOptions = {},
  ): Promise<AddDatasetTracesResult> {
    return this.http.request("POST /datasets/:datasetId/addSuggestions", { ...options, datasetId })
  }

  removeTraces(datasetId: string, traceIds: string[]): Promise<RemoveDatasetTracesResult> {
    const input = { datasetId, traceIds }
    return withDataset(this.http.request("POST /datasets/:datasetId/removeTraces", input))
  }

  addGraders(datasetId: string, graderIds: string[]): Promise<AddDatasetGradersResult> {
    const input = { datasetId, graderIds }
    return withDataset(this.http.request("POST /datasets/:datasetId/graders", input))
  }

  removeGraders(datasetId: string, graderIds: string[]): Promise<RemoveDatasetGradersResult> {
    const input = { datasetId, graderIds }
    return withDataset(this.http.request("POST /datasets/:datasetId/removeGraders", input))
  }

  /**
   * Grades every trace of the dataset again and resolves when that is done. Rejects with
   * `GraderRerunError` or `GraderRerunTimeoutError`.
   */
  async rerunGraders(
    datasetId: string,
    { graderIds, timeoutMs }: RerunGradersOptions = {},
  ): Promise<RerunGradersResult> {
    const input = { datasetId, graderIds }
    const started = await this.http.request("POST /datasets/:datasetId/rerunGraders", input)
    return waitForRerun(started, (runId) => this.getGraderRerun(datasetId, runId), timeoutMs)
  }

  /** Without `runId`, reads the run in flight. */
  async getGraderRerun(datasetId: string, runId?: string): Promise<GraderRerun | null> {
    const input = { datasetId, runId }
    return (await this.http.request("GET /datasets/:datasetId/rerunGraders", input)).run
  }
}
