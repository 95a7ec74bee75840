import { isSameText } from "./same-text"
import { MASKED, type Shape } from "./shape"

export interface Difference {
  path: (string | number)[]
  /** Undefined on the side that has nothing at this path. */
  recorded: Shape | undefined
  live: Shape | undefined
}

/**
 * Yields each place where two shapes differ. A masked value equals any value, a string that is
 * masked in part is compared around its masks, and a stub equals nothing.
 */
export function* differences(
  recorded: Shape | undefined,
  live: Shape | undefined,
  path: (string | number)[] = [],
): Generator<Difference> {
  if (recorded?.children && live?.children && recorded.label === live.label) {
    for (const key of new Set([...recorded.children.keys(), ...live.children.keys()])) {
      yield* differences(recorded.children.get(key), live.children.get(key), [...path, key])
    }
    return
  }
  const stubbed = recorded?.stubbed || live?.stubbed
  if (!stubbed && (recorded === MASKED || live === MASKED)) {
    // A mask hides a value, not the fact that a list is one element longer.
    const isExtraElement = !(recorded && live) && typeof path.at(-1) === "number"
    if (!isExtraElement) return
  }
  if (recorded?.text && live?.text && recorded.text.kind === live.text.kind) {
    if (isSameText(recorded.text.value, live.text.value)) return
  }
  if (stubbed || recorded?.label !== live?.label || recorded?.children || live?.children) {
    yield { path, recorded, live }
  }
}

export function areAlike(recorded: Shape, live: Shape): boolean {
  return differences(recorded, live).next().done === true
}
