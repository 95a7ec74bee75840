import type { Patches } from "../network/patches"
import { currentSurroundings } from "./surroundings"

/** A formatter that is given no date reads the clock by itself. */
function patchFormatters(patches: Patches): void {
  const { prototype } = Intl.DateTimeFormat
  patches.wrap(prototype, "formatToParts", (_, [date = Date.now()], proceed) => proceed([date]))
  const descriptor = Object.getOwnPropertyDescriptor(prototype, "format") as PropertyDescriptor
  Object.defineProperty(prototype, "format", {
    ...descriptor,
    get() {
      const format = descriptor.get?.call(this)
      return (date = Date.now()) => format(date)
    },
  })
  patches.onRestore(() => Object.defineProperty(prototype, "format", descriptor))
}

/**
 * Makes `Date` show each run's own time, and all other code the real one. Libraries of fake timers
 * cannot do this, since they keep one time for the whole process.
 */
export function patchDate(patches: Patches): void {
  const RealDate = Date
  patches.wrap(RealDate, "now", (_, __, proceed) => {
    const shownMs = proceed() as number
    return currentSurroundings()?.dateMs?.(shownMs) ?? shownMs
  })
  const proxy = new Proxy(RealDate, {
    apply: () => new RealDate(RealDate.now()).toString(),
    construct: (_, args, target): Date =>
      Reflect.construct(
        RealDate,
        args.length > 0 ? args : [RealDate.now()],
        target === proxy ? RealDate : target,
      ),
  })
  patches.replace(globalThis, "Date", proxy)
  patches.replace(RealDate.prototype, "constructor", proxy)
  patchFormatters(patches)
}
