import { setFlagsFromString } from "node:v8"

/**
 * For a process that only runs the server. V8 otherwise lets the heap reach four times what is in
 * use before it collects, and ingestion would fill all of that with request bodies already stored.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString("--heap-growing-percent=30")
}
