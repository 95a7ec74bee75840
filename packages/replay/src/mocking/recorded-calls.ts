import type { RecordedSpan, Recording } from "@bitfab/api"
import { getOrCreate } from "../get-or-create"
import { CallPool, type RecordedCall } from "./call-pool"

/** The recorded calls that go by one name. */
export interface Namesakes {
  all: CallPool
  byParentPath: Map<string, CallPool>
  /** The replay has run it as the app's own code, so it is neither a tool nor a model. */
  isOwn?: boolean
}

interface Named {
  traceFunctionKey: string | null
  name: string | null
}

export function displayName({ name, traceFunctionKey }: Named): string {
  return name ?? traceFunctionKey ?? ""
}

export function pathKey(parentPath: readonly string[]): string {
  return parentPath.reduce(extendPath, "")
}

function extendPath(path: string, name: string): string {
  return path + JSON.stringify(name)
}

interface PlacedCall {
  call: RecordedCall
  parentPath: string
}

export function depthFirst(topLevel: RecordedCall[]): PlacedCall[] {
  const placed: PlacedCall[] = []
  const stack = topLevel.toReversed().map((call) => ({ call, parentPath: "" }))
  for (let next = stack.pop(); next; next = stack.pop()) {
    placed.push(next)
    const parentPath = extendPath(next.parentPath, displayName(next.call.span))
    for (const call of next.call.children.toReversed()) stack.push({ call, parentPath })
  }
  return placed
}

function buildTree(spans: RecordedSpan[]): RecordedCall[] {
  const calls = new Map<string | null, RecordedCall>(
    spans.map((span) => [span.id, { span, children: [], state: "free" }]),
  )
  const topLevel: RecordedCall[] = []
  for (const call of calls.values()) {
    const siblings = calls.get(call.span.parentId)?.children ?? topLevel
    siblings.push(call)
  }
  return topLevel
}

/** The child calls of one recording, and which of them one replay of it has claimed. */
export class RecordedCalls {
  /** In the order in which they are handed out. */
  readonly calls: RecordedCall[]
  readonly #byName = new Map<string, Namesakes>()
  readonly #imported: boolean

  constructor(recording: Recording, order: "start" | "depth-first") {
    this.#imported = recording.ingestionType === "imported"
    const spans = recording.spans.filter((span) => span.id !== recording.rootSpanId)
    const placed = depthFirst(buildTree(spans))
    if (order === "start") {
      const positions = new Map(spans.map((span, position) => [span, position]))
      const positionOf = ({ call }: PlacedCall): number => positions.get(call.span) ?? 0
      placed.sort((a, b) => positionOf(a) - positionOf(b))
    }
    this.calls = placed.map(({ call }) => call)
    for (const { call, parentPath } of placed) {
      const { all, byParentPath } = this.named(call.span)
      all.calls.push(call)
      getOrCreate(byParentPath, parentPath, () => new CallPool()).calls.push(call)
    }
  }

  /** The same object for the same name, even one that was never recorded. */
  named(call: Named): Namesakes {
    // Another tool recorded an imported trace, so its keys say nothing about this code.
    const key = JSON.stringify([this.#imported ? null : call.traceFunctionKey, displayName(call)])
    return getOrCreate(this.#byName, key, () => ({ all: new CallPool(), byParentPath: new Map() }))
  }
}
