import { Bitfab } from "@bitfab/sdk"

export const bitfab = new Bitfab()

// The tests run the app as it is before its owner has marked any call, and as it is after.
const isMarked = process.env.MARKED === "1"

export const http = isMarked ? bitfab.wrapFetch(fetch) : fetch

export function marked<F extends (...args: never[]) => unknown>(effect: "read" | "write", fn: F) {
  return isMarked ? (bitfab.withSpan("support", { mockOnReplay: effect }, fn) as F) : fn
}
