import type { RecordedSpan } from "@bitfab/api"
import type { EncodedValue, ValueCodec } from "@bitfab/core"
import type { FreshValues } from "../fresh/fresh-values"
import { type Shape, shapeOf } from "../mocking/shape"
import { ShapeTable } from "../mocking/shape-table"

/** Compares the replay's output with the original's, as a call's arguments are compared. */
export function isSameOutput(
  codec: ValueCodec,
  fresh: FreshValues,
  original: RecordedSpan,
  output: EncodedValue | undefined,
): boolean {
  if (JSON.stringify(original.output ?? null) === JSON.stringify(output?.json ?? null)) return true
  if (!output || original.output === undefined) return false
  const table = new ShapeTable()
  const toShape = (value: EncodedValue): Shape =>
    shapeOf(codec.decodeToCompare(value), table, new Set())
  const recorded = toShape({ json: original.output, meta: original.outputMeta })
  return fresh.match(recorded, toShape(output), original.endedAtUs)
}
