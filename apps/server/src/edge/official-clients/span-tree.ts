import type { ParsedInput, SpanTreeNode } from "@bitfab/api/contract"
import { splitBySize } from "../../base/db/chunks"
import { groupBy } from "../../base/lib/group-by"
import { asText } from "../../base/lib/json-values"
import type { Scope } from "../../base/scope"
import { getTrace } from "../../traces/queries"
import { getSpan, loadOutline, type SpanHead } from "../../traces/spans/span-queries"
import { exactContent } from "../../traces/spans/span-shapes"
import { withPayloads } from "../../traces/spans/stored-spans"

type TreeInput = ParsedInput<"GET /replay/spanTree/:spanId">

/** JSON encoders and parsers recurse, so deeper calls are listed side by side at this depth. */
const MAX_TREE_DEPTH = 200

interface Branch {
  span: SpanHead
  node: SpanTreeNode
  /** The list that its children go in, and how deep that list is. */
  nest: SpanTreeNode[]
  depth: number
}

function toNode(span: SpanHead): SpanTreeNode {
  return {
    sourceSpanId: span.rawId,
    spanId: span.id,
    externalSpanId: span.id,
    traceFunctionKey: span.traceFunctionKey,
    spanName: span.name,
    type: span.type,
    children: [],
  }
}

async function addPayloads(scope: Scope, branches: Branch[], input: TreeInput): Promise<void> {
  const spans = branches.map(({ span, node, depth }) => ({ ...span, node, depth }))
  for (const batch of splitBySize(spans, (span) => span.payloadChars)) {
    for (const { node, depth, ...span } of await withPayloads(scope, batch)) {
      const { output = null, outputMeta, data } = exactContent(span)
      node.spanName = asText(data.name) ?? node.spanName
      node.variant = data.variant
      // Clients take a present key, even null, for the recorded value.
      if (input.includeOutputs && (depth > 0 || input.includeRootOutput)) {
        Object.assign(node, { output, outputMeta: outputMeta ?? data.output_serialized })
      }
    }
  }
}

export async function readSpanTree(scope: Scope, input: TreeInput): Promise<SpanTreeNode> {
  const top = await getSpan(scope, input.spanId)
  const trace = await getTrace(scope, top.traceId)
  const others = (await loadOutline(scope, trace)).filter((span) => span.id !== top.id)
  // A trace may have several top-level spans, and the root's tree must hold them all.
  const children = groupBy(others, (span) => span.parentId ?? trace.rootSpanId)
  const root = toNode(top)
  const branches: Branch[] = [{ span: top, node: root, nest: root.children, depth: 0 }]
  for (const parent of branches) {
    for (const span of children.get(parent.span.id) ?? []) {
      const node = toNode(span)
      const depth = parent.depth + 1
      parent.nest.push(node)
      branches.push({
        span,
        node,
        depth,
        nest: depth < MAX_TREE_DEPTH ? node.children : parent.nest,
      })
    }
    children.delete(parent.span.id)
  }
  await addPayloads(scope, branches, input)
  return root
}
