// What Bitfab's own packages share. It is not documented, and may change in any release.

export { outsideAnySpan } from "../capture/context"
export { activeSpan, getRunAttachment, isWithinSpan } from "../capture/current"
export { hasInterceptor } from "../capture/intercept"
export { checkMockSetting, isAction, isMarked, toPolicy } from "../capture/mock-policy"
export { declaredKind } from "../capture/result-shape"
export { toPlainRecords } from "../capture/run-records"
export { getWrappedKey, markWrapper } from "../capture/wrap"
export { toBase64 } from "../codec/base64"
export { createCodec } from "../codec/codec"
export {
  findMasks,
  findStubs,
  holdsMask,
  isMask,
  isPlaceholder,
  isStub,
  splitAtMasks,
  VARIABLE_MASK,
} from "../codec/markers"
export { createConnection, readEnv } from "../connection"
export { findCommitRef } from "../delivery/commit-ref"
export type { TraceRecord } from "../delivery/records"
export { brandError } from "../errors/bitfab-error"
export { endpointPath } from "../fetch/describe-request"
export { isRecord } from "../is-record"
export { looksGenerated } from "../masking/looks-generated"
export { maskCredentials, TextMasker } from "../masking/text-masker"
export { variableSecrets } from "../masking/variable-secrets"
export { monotonicMs, realDateMs } from "../runtime/clock"
export { warnOnce } from "../runtime/warn"
export { BitfabTracer } from "../tracer"
export { SPAN_TYPES } from "../types/span"
export type { SpanData } from "../types/span-data"
export * from "./agent-span"
export * from "./check-options"
export * from "./fields"
export * from "./hosted-tools"
export * from "./model-wrapper"
export * from "./offer-call"
export { type CallOutcome, type OpenCall, openCall, recordedSpan } from "./open-call"
export * from "./override-methods"
export * from "./policy"
export * from "./starting-state"
export * from "./stream-tap"
export { type TracedCall, traceCall } from "./trace-call"
