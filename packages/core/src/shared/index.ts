export { groupRuns } from "./group-runs"
export { SHARED_LIMITS } from "./limits"
export * from "./references"
export { SharedReader } from "./shared-reader"
