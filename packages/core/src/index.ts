export { getCurrentSpan, getCurrentTrace } from "./capture/current"
export type { CodecConfig } from "./codec/codec"
export { MASK } from "./codec/markers"
export type { RedactConfig, RedactOptions, Redactor } from "./codec/redaction"
export {
  type DbSnapshotConfig,
  type DbSnapshotProvider,
  type DbSnapshotRef,
  SUPPORTED_PROVIDERS,
  type TracerConfig,
} from "./config"
export { type ConnectionConfig, DEFAULT_SERVICE_URL } from "./connection"
export { flushTraces } from "./delivery/delivery"
export type { TraceResponse } from "./delivery/outcome"
export { BitfabError, type BitfabErrorOptions } from "./errors/bitfab-error"
export * from "./errors/error-message"
export * from "./errors/mixed-tracing-error"
export type * from "./fetch/options"
export { finalizers } from "./finalizers"
export type { ModelWrapperOptions } from "./integration/model-wrapper"
export type { IntegrationOptions, ToolMocking } from "./integration/policy"
export * from "./providers/index"
export * from "./subtree/index"
export { createTracer } from "./tracer"
export type * from "./types/codec"
export type * from "./types/interceptor"
export type * from "./types/span"
export type * from "./types/tracer"
export * from "./version"
