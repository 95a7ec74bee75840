/** Windows has no groups, and would open a console for each detached process. */
export const HAS_GROUPS = process.platform !== "win32"

/** Ends an item's process, and whatever that has started. */
export function killGroup(pid: number): void {
  try {
    process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL")
  } catch {
    // They have all ended already.
  }
}

export function exitWords(exit: number | string): string {
  return typeof exit === "number" ? `exit code ${exit}` : `killed by ${exit}`
}
