import { toJson } from "../output/to-json"
import type { ReplayOptions } from "../types/options"

/** What makes a run the same run, by name. The server stores a hash of each, and never the value. */
export type RunFacts = Record<string, unknown>

async function hash(value: unknown): Promise<string> {
  const text = new TextEncoder().encode(toJson(value ?? null))
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", text))
  return Array.from(digest.slice(0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("")
}

function sorted(names: readonly string[] = []): string[] {
  return [...new Set(names)].sort()
}

/** The options that decide how an item runs. A resume may change the others, such as its cap. */
function optionFacts(options: ReplayOptions): RunFacts {
  const { network } = options
  return {
    mockMatch: options.mockMatch ?? "arguments",
    mockIgnore: sorted(options.mockIgnore),
    reuseModels: options.reuseModels ?? false,
    network: network === "open" ? network : sorted(network?.allow),
    clock: options.clock ?? "recorded",
    graders: sorted(Object.keys(options.graders ?? {})),
  }
}

export async function runIdentity(
  options: ReplayOptions,
  facts: RunFacts = {},
): Promise<Record<string, string>> {
  const entries = Object.entries({ ...optionFacts(options), ...facts })
  return Object.fromEntries(
    await Promise.all(entries.map(async ([name, value]) => [name, await hash(value)])),
  )
}
