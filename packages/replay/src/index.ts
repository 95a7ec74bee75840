export type { CodeChangeFile, DbBranchTimings, ReplayShard } from "@bitfab/api"
export * from "./errors"
export { type GatedItem, type GateOptions, type GateResult, gate } from "./gate"
export { getCurrentReplayBranch, type ReplayBranch } from "./item/current-branch"
export { clearMockOverrides, NO_MOCK_OVERRIDE, registerMockOverride } from "./mocking/overrides"
export { BITFAB_PROGRESS_PREFIX, reportReplayProgress } from "./output/report-progress"
export { serializeReplayResult } from "./output/serialize-result"
export { defineReplayRegistry } from "./registry/pipeline"
export * from "./registry/seed-from-registry"
export type {
  ReplayOptionsFactory,
  ReplayRegistration,
  ReplayRegistry,
  ReplayRegistryContext,
  ReplayRegistryOptions,
  SeedCase,
  SeedResult,
} from "./registry/types"
export * from "./replay"
export * from "./seeding/reseed-trace"
export { type SeedCaseOptions, type SeedRunOptions, seedTrace } from "./seeding/seed-trace"
export type * from "./types/graders"
export type * from "./types/options"
export type * from "./types/overrides"
export type * from "./types/results"
