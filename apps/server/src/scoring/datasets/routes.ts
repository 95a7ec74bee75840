import type { SomeHandlers } from "../../base/http/handlers"
import { findRerun } from "../graders/reruns"
import { listDatasets, saveDataset, updateDataset } from "./datasets"
import { listGrades } from "./list-grades"
import {
  addDatasetGraders,
  addDatasetTraces,
  listDatasetTraces,
  removeDatasetGraders,
  removeDatasetTraces,
} from "./members"
import { getDataset, getDatasetRow } from "./queries"
import { rerunDatasetGraders } from "./rerun-dataset-graders"

export const datasetRoutes = {
  "POST /datasets": saveDataset,
  "GET /datasets": listDatasets,
  "GET /datasets/:datasetId": async (caller, { datasetId }) => ({
    dataset: await getDataset(caller, datasetId),
  }),
  "PATCH /datasets/:datasetId": async (caller, { datasetId, ...changes }) => ({
    dataset: await updateDataset(caller, datasetId, changes),
  }),
  "GET /datasets/:datasetId/traces": listDatasetTraces,
  "GET /datasets/:datasetId/grades": listGrades,
  "POST /datasets/:datasetId/traces": addDatasetTraces,
  "POST /datasets/:datasetId/removeTraces": removeDatasetTraces,
  "POST /datasets/:datasetId/graders": addDatasetGraders,
  "POST /datasets/:datasetId/removeGraders": removeDatasetGraders,
  "POST /datasets/:datasetId/rerunGraders": rerunDatasetGraders,
  "GET /datasets/:datasetId/rerunGraders": async (caller, { datasetId, ...wanted }) => {
    await getDatasetRow(caller, datasetId)
    return { run: await findRerun(caller, datasetId, wanted) }
  },
} satisfies SomeHandlers
