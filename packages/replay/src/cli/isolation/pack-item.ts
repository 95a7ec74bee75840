import { BitfabError, type EncodedValue, type ValueCodec } from "@bitfab/core"
import { findStubs } from "@bitfab/core/integration"
import { ItemTimeoutError, MockMissError } from "../../errors"
import type { ReplayItem } from "../../types/results"

const VALUES = ["input", "result", "output", "originalOutput", "traceError", "replayError"] as const
const OUR_ERRORS = [MockMissError, ItemTimeoutError, BitfabError]

type ValueName = (typeof VALUES)[number]
type PackedValue = EncodedValue & { stack?: string }

/** An item as plain data. Its values are in their recorded form, and so are masked. */
export type PackedItem = Omit<ReplayItem, ValueName> & Record<ValueName, PackedValue>

export function packItem(item: ReplayItem, codec: ValueCodec): PackedItem {
  const mask = (text: string): string => String(codec.encode(text).json)
  const pack = (value: unknown): PackedValue => ({
    ...codec.encode(value),
    stack: value instanceof Error && value.stack ? mask(value.stack) : undefined,
  })
  const values = Object.fromEntries(VALUES.map((name) => [name, pack(item[name])]))
  const graderResults = codec.encode(item.graderResults).json
  const packed = {
    ...item,
    ...values,
    graderResults,
    error: item.error && mask(item.error),
  } as unknown as PackedItem
  // A live object, such as a framework's stream, cannot leave its process. Its recording can.
  if (findStubs(packed.result.json).length > 0) packed.result = packed.output
  return packed
}

export function unpackItem(packed: PackedItem, codec: ValueCodec): ReplayItem {
  const unpack = ({ stack, ...encoded }: PackedValue): unknown => {
    const value = codec.decode(encoded)
    if (!(value instanceof Error)) return value
    value.stack = stack
    const ours = OUR_ERRORS.find(({ prototype }) => prototype.name === value.name)
    return ours ? Object.setPrototypeOf(value, ours.prototype) : value
  }
  const values = Object.fromEntries(VALUES.map((name) => [name, unpack(packed[name])]))
  return { ...packed, ...values } as unknown as ReplayItem
}
