import { errorMessage } from "@bitfab/core"
import { readEnv } from "@bitfab/core/integration"
import type { ReplayResult } from "../types/results"
import { toJson } from "./to-json"
import { warn } from "./warn"

/** JSON in which an error is `{ type, message }`. It never throws, whatever the items returned. */
export function serializeReplayResult(result: ReplayResult): string {
  const items = result.items.map((item) => ({
    ...item,
    // JSON would leave these keys out, and readers expect every item to have the same ones.
    result: item.result ?? null,
    output: item.output ?? null,
    originalOutput: item.originalOutput ?? null,
  }))
  return toJson({ ...result, items }, 2)
}

/** Writes the result to `BITFAB_REPLAY_RESULT_PATH`, if that is set. A failure only warns. */
export async function writeResultFile(result: ReplayResult): Promise<void> {
  const path = readEnv("BITFAB_REPLAY_RESULT_PATH")
  if (!path) return
  try {
    const { mkdir, writeFile } = process.getBuiltinModule("node:fs/promises")
    await mkdir(process.getBuiltinModule("node:path").dirname(path), { recursive: true })
    await writeFile(path, `${serializeReplayResult(result)}\n`)
  } catch (error) {
    warn(`Could not write the result to BITFAB_REPLAY_RESULT_PATH: ${errorMessage(error)}`)
  }
}
