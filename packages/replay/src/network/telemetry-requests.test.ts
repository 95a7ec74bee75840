import { expect, test } from "vitest"
import { isTelemetryRequest } from "./telemetry-requests"

const LANGSMITH = "langsmith-js/0.14.0"

test.each([
  ["POST", "/v1/traces/ingest", undefined, true],
  ["POST", "/otel/v1/traces", undefined, true],
  ["POST", "/api/v1/runs/multipart", LANGSMITH, true],
  ["GET", "/info", LANGSMITH, true],
  ["DELETE", "/v1/traces", undefined, false],
  ["POST", "/runs/batch", "node", false],
  ["POST", "/datasets", LANGSMITH, false],
])("%s %s from %s is telemetry: %s", (method, path, userAgent, expected) => {
  const url = new URL(path, "https://collector.test")
  expect(isTelemetryRequest({ method, url, userAgent, hasHeader: () => false })).toBe(expected)
})
