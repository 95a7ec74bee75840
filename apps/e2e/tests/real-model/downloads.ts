import { join } from "node:path"
import which from "which"
import { downloadsFolder } from "../../support/python"

export const modelFile = join(downloadsFolder, "smollm2-135m-instruct.gguf")

export const LLAMA_CPP_VERSION = "9222"
export const llamaFolder = join(downloadsFolder, `llama.cpp-${LLAMA_CPP_VERSION}`)

/** The one that `prepare.ts` installed, else one on PATH. */
export function findLlamaServer(): string | null {
  const places = [join(llamaFolder, "bin/llama-server"), "llama-server"]
  return places.map((place) => which.sync(place, { nothrow: true })).find(Boolean) ?? null
}
