import type { HttpRequest } from "./model-requests"

/** The exporter of the OpenAI Agents SDK, and any that speaks OTLP. */
const TRACES_PATH = /\/v1\/traces(\/ingest)?$/
/** These paths are not enough: LangGraph's server starts real runs under the same ones. */
const LANGSMITH_PATH = /\/(info|runs(\/(multipart|batch|[\da-f-]{36}))?)$/

/**
 * Whether a request only sends a framework's own traces. It has no part in an item's result, and its
 * batch may hold the traces of live traffic too, so it passes unreported.
 */
export function isTelemetryRequest({ method, url, userAgent }: HttpRequest): boolean {
  if (method === "POST" && TRACES_PATH.test(url.pathname)) return true
  const isLangSmith = userAgent?.startsWith("langsmith-js/") === true
  return isLangSmith && method !== "DELETE" && LANGSMITH_PATH.test(url.pathname)
}
