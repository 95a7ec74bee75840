import { accessSync, constants, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs"
import { dirname, resolve } from "node:path"
import type { Flags } from "../flags"
import { toJunit } from "./junit"
import { failureMarkdown, toMarkdown } from "./markdown"
import { toTerminal } from "./terminal"
import type { JunitCase, Report } from "./types"

/** Taken at load, since the app may change directory. */
const startFolder = process.cwd()

function write(path: string | undefined, render: () => string): void {
  if (path) writeFileSync(resolve(startFolder, path), render())
}

function clear(path: string): void {
  const existing = lstatSync(path, { throwIfNoEntry: false })
  if (existing?.isDirectory()) throw new Error("it is a folder")
  if (existing?.isFile()) rmSync(path)
  if (existing) return
  mkdirSync(dirname(path), { recursive: true })
  accessSync(dirname(path), constants.W_OK)
}

/**
 * Finds a bad path before the run is paid for, and removes an earlier report, which would otherwise
 * pass for this run's, and count as a change to the working tree.
 */
export function clearReports({ junit, markdown }: Flags): void {
  for (const path of [junit, markdown]) {
    try {
      if (path) clear(path)
    } catch (cause) {
      throw new Error(`Cannot write a report to ${path}: ${(cause as Error).message}.`, { cause })
    }
  }
}

export function writeReports(flags: Flags, report: Report, cases: JunitCase[]): void {
  const { pipeline = "" } = flags
  write(flags.junit, () => toJunit(pipeline, cases, toTerminal(report, false)))
  write(flags.markdown, () => toMarkdown(pipeline, report))
}

export function writeFailureReports({ pipeline = "", ...flags }: Flags, reason: string): void {
  const problem = { kind: "error", message: reason } as const
  write(flags.junit, () =>
    toJunit(pipeline, [{ group: "bitfab-replay", name: "Finishes", problem }]),
  )
  write(flags.markdown, () => failureMarkdown(pipeline, reason))
}
