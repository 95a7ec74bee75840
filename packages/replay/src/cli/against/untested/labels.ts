import type { AnyNode } from "acorn"

/** What the code around a function, or around a mention of one, calls it. */
export interface Label {
  /** A `name: "…"` beside it, which is what a span or a tool is then called. */
  declared?: string
  /** The variable, function or property that holds it. */
  held?: string
  /** How other code refers to it: `refund`, `payments.refund` or `this.refund`. */
  reference?: string
}

/** Where the frameworks' tools keep their body. A mock does not hide their other callbacks. */
const BODY_KEYS = new Set(["execute", "func", "invoke"])

export function keyName(key: AnyNode, isComputed = false): string | undefined {
  if (key.type === "Literal") return String(key.value)
  const isName = key.type === "Identifier" || key.type === "PrivateIdentifier"
  return isName && !isComputed ? key.name : undefined
}

function declaredIn(nodes: AnyNode[]): string | undefined {
  for (const node of nodes) {
    for (const property of node.type === "ObjectExpression" ? node.properties : []) {
      const isName =
        property.type === "Property" && keyName(property.key, property.computed) === "name"
      if (isName && property.value.type === "Literal") return String(property.value.value)
    }
  }
  return undefined
}

function variable(name: string | undefined): Label {
  return { held: name, reference: name }
}

/** `path` leads from the program down to the node, which is its last entry. */
export function labelOf(path: AnyNode[]): Label {
  const [node, parent] = [path.at(-1), path.at(-2)]
  if (!node || !parent) return {}
  if (node.type === "FunctionDeclaration") return variable(node.id?.name)
  const above = path.slice(0, -1)
  switch (parent.type) {
    case "CallExpression":
    case "NewExpression": {
      if (parent.callee === node) return {}
      const outer = labelOf(above)
      return { ...outer, declared: declaredIn(parent.arguments) ?? outer.declared }
    }
    case "Property": {
      const key = keyName(parent.key, parent.computed)
      const object = above.slice(0, -1)
      const outer = labelOf(object)
      if (!BODY_KEYS.has(key ?? "")) {
        return { held: key, reference: outer.reference && `${outer.reference}.${key}` }
      }
      return { ...outer, declared: declaredIn(object.slice(-1)) ?? outer.declared }
    }
    case "MethodDefinition":
    case "PropertyDefinition": {
      const key = keyName(parent.key, parent.computed)
      return { held: key, reference: `this.${key}` }
    }
    case "VariableDeclarator":
      return variable(keyName(parent.id))
    case "AssignmentExpression": {
      const { left } = parent
      return variable(
        left.type === "MemberExpression" ? keyName(left.property, left.computed) : keyName(left),
      )
    }
    default:
      return {}
  }
}
