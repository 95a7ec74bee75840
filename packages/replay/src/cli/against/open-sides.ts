import { BitfabError } from "@bitfab/core"
import type { ItemRunner } from "../../item/item-runner"
import type { BaseSide } from "../../run/confirm-against-base"
import type { RunFacts } from "../../run/run-identity"
import { concurrencyOf } from "../../run/run-items"
import type { ReplayOptions } from "../../types/options"
import type { ReplayResult } from "../../types/results"
import { isolationOf, type LoadedWorker } from "../choose-runner"
import { ItemProcesses } from "../isolation/item-processes"
import { loadedFiles } from "../loaded-code"
import type { Section } from "../report/types"
import { BASE_VARIABLE, type Base } from "./base"
import { BaseGuard } from "./base-guard"
import { openBaseRunner } from "./base-runner"
import { observedRunner } from "./observed-runner"
import { findUntested } from "./untested/find-untested"
import { MergedCoverage } from "./untested/merged-coverage"
import { untestedSections } from "./untested/untested-sections"

/** The two sides of a run under `--against`. */
export interface Sides {
  /** Runs items on the working tree. */
  runner: ItemRunner
  options: ReplayOptions
  against: BaseSide
  facts: RunFacts
  /** The report's section on the changes that no item ran. */
  untested(result: ReplayResult): Promise<Section[]>
}

/** The flags that say the same were refused as they were parsed. */
function refuseConflicts(name: string, options: ReplayOptions): void {
  const conflict =
    (options.dryRun && "dryRun") ||
    (options.baselineExperimentId && "baselineExperimentId") ||
    (options.concurrency?.primitive === "async" && 'concurrency.primitive: "async"')
  if (!conflict) return
  throw new BitfabError(
    `"${name}" sets ${conflict}, which cannot be combined with a base. Drop it.`,
  )
}

export async function openSides(worker: LoadedWorker, options: ReplayOptions): Promise<Sides> {
  const { pipeline, flags, launch } = worker
  refuseConflicts(pipeline.name, options)
  const base: Base = JSON.parse(launch.env[BASE_VARIABLE] as string)
  const guard = await BaseGuard.of(base)
  guard.noteHeadFiles([...loadedFiles()])
  guard.check()

  const head = isolationOf(worker, options)
  const { runner, code } = await openBaseRunner(guard, head, pipeline, options)
  const setup = { ...head.setup, side: "head" } as const
  const processes = new ItemProcesses({ ...head, setup }, concurrencyOf(options))
  const merged = new MergedCoverage(base)
  const { ref, sha } = base
  return {
    runner: observedRunner(processes, guard, ({ files, coverage }) => {
      guard.noteHeadFiles(files)
      if (coverage) merged.add(coverage.scripts, coverage.mocked)
    }),
    options,
    against: { ref, sha, runner, maxAttempts: flags.maxAttempts, timeoutMs: flags.gateTimeout },
    // A prepared folder can differ from its commit, or have none.
    facts: { base: [sha, code.hashes] },
    async untested({ items }) {
      if (merged.isEmpty) return []
      const isPartial = flags.shard !== undefined || items.some((item) => item.carriedOver)
      return untestedSections(await findUntested(base, merged), isPartial)
    },
  }
}
