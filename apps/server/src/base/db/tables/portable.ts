// Every table that an export holds, by name.

export * from "./access"
export * from "./assertions"
export * from "./experiments"
export {
  datasetGraders,
  datasets,
  datasetTraces,
  graderReruns,
  graders,
  graderVerdicts,
  graderWordings,
} from "./graders"
export * from "./traces"
