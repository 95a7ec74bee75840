import { isSameText } from "./same-text"
import { MASKED, MASKED_VARIABLE, type Shape } from "./shape"

export interface Difference {
  path: (string | number)[]
  /** Undefined on the side that has nothing at this path. */
  recorded: Shape | undefined
  live: Shape | undefined
}

/** Given the labels of two leaves that differ, says whether they count as equal all the same. */
export type IsSameLeaf = (recorded: string, live: string) => boolean

/**
 * Yields each place where two shapes differ. A masked value equals any value, a string that is
 * masked in part is compared around its masks, and a stub equals nothing.
 */
export function* differences(
  recorded: Shape | undefined,
  live: Shape | undefined,
  isSameLeaf?: IsSameLeaf,
  path: (string | number)[] = [],
): Generator<Difference> {
  if (recorded === live && !live?.stubbed) return
  if (recorded?.children && live?.children && recorded.label === live.label) {
    for (const key of new Set([...recorded.children.keys(), ...live.children.keys()])) {
      const [theirs, ours] = [recorded.children.get(key), live.children.get(key)]
      yield* differences(theirs, ours, isSameLeaf, [...path, key])
    }
    return
  }
  const stubbed = recorded?.stubbed || live?.stubbed
  if (!stubbed && (recorded === MASKED || live === MASKED)) {
    // A mask hides a value, not the fact that a list is one element longer.
    const isExtraElement = !(recorded && live) && typeof path.at(-1) === "number"
    if (!isExtraElement) return
  }
  if (!stubbed && (recorded === MASKED_VARIABLE || live === MASKED_VARIABLE)) {
    const other = recorded === MASKED_VARIABLE ? live : recorded
    // A variable that is not set leaves out a field or an argument, but never a list's element.
    const isExtraElement = !other && path.length > 1 && typeof path.at(-1) === "number"
    if (!isExtraElement && !other?.children) return
  }
  if (recorded?.text && live?.text && recorded.text.kind === live.text.kind) {
    if (isSameText(recorded.text.value, live.text.value)) return
  }
  const areLeaves = !stubbed && recorded && live && !recorded.children && !live.children
  if (areLeaves && (recorded.label === live.label || isSameLeaf?.(recorded.label, live.label)))
    return
  if (recorded || live) yield { path, recorded, live }
}

export function areAlike(recorded: Shape, live: Shape, isSameLeaf?: IsSameLeaf): boolean {
  return differences(recorded, live, isSameLeaf).next().done === true
}
