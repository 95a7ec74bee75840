import { afterEach, expect, it, vi } from "vitest"
import {
  BITFAB_PROGRESS_PREFIX,
  DbBranchReplayError,
  reportReplayProgress,
  serializeReplayResult,
} from "../index"

afterEach(() => vi.restoreAllMocks())

it("serializes errors, BigInts, cycles and values that throw when read", () => {
  const cause = new TypeError("fetch failed")
  const replayError = new DbBranchReplayError("no branch", {
    code: "c",
    originalTraceId: "t",
    cause,
  })
  const shared = { big: 1n }
  const result = {
    twice: [shared, shared],
    set: new Set([new Date(0)]),
    hostile: { toJSON: () => JSON.parse("{") },
  }
  const items = [{ replayError, result: Object.assign(result, { self: result }) }]
  expect(JSON.parse(serializeReplayResult({ items })).items).toEqual([
    {
      replayError: {
        type: "DbBranchReplayError",
        message: "no branch",
        code: "c",
        originalTraceId: "t",
        cause: { type: "TypeError", message: "fetch failed" },
      },
      result: {
        twice: [{ big: "1" }, { big: "1" }],
        set: ["1970-01-01T00:00:00.000Z"],
        hostile: expect.stringContaining("<unserializable: "),
        self: "[Circular]",
      },
      output: null,
      originalOutput: null,
    },
  ])
})

it("reports progress as one prefixed line on stderr, and never throws", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true)
  reportReplayProgress({ completed: 1, item: { result: "a\nb" } })
  expect(BITFAB_PROGRESS_PREFIX).toBe("@@bitfab:progress ")
  expect(write).toHaveBeenCalledWith(
    '@@bitfab:progress {"completed":1,"item":{"result":"a\\nb"}}\n',
  )
  write.mockImplementation(() => {
    throw new Error("EPIPE")
  })
  expect(() => reportReplayProgress({ completed: 1 })).not.toThrow()
})
