// What the command's worker and an item's process say to each other.
import type { TraceRecord } from "@bitfab/core/integration"
import type { ItemJob } from "../../item/item-runner"
import type { ReplayOptions } from "../../types/options"
import type { Observation, Side } from "../against/observer"
import type { RegistryFlags } from "../load-registry"
import type { PackedItem } from "./pack-item"

export const ITEM_VARIABLE = "BITFAB_REPLAY_ITEM"

/** An item that hangs while the app holds a connection open would otherwise stall the run for ever. */
export const DEFAULT_ITEM_TIMEOUT_MS = 15 * 60_000

/** How to load the app as the worker did. */
export interface AppSetup {
  flags: RegistryFlags
  /** The app loads in the same way without tsx, which is most of what a process costs to start. */
  isPlain: boolean
  pipeline: string
  params: Record<string, unknown>
  /** Those that are plain data. The process finds the functions in its own copy of the registry. */
  options: ReplayOptions
  /** Set when the run is compared with a base. */
  side?: Side
}

export type ToItemProcess =
  | { type: "load"; setup: AppSetup; startedAtUs: number | null }
  | { type: "run"; job: ItemJob }
  | { type: "ping" }

export type FromItemProcess =
  | { type: "loaded" }
  | { type: "observed"; observation: Observation }
  | { type: "failed"; reason: string }
  | {
      type: "ended"
      item: PackedItem
      records: TraceRecord[]
      hasAskedModel?: boolean
      /** The process stays, for the next turn of its conversation. */
      stays: boolean
    }
  | { type: "pong" }
