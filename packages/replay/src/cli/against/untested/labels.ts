import type { AnyNode, CallExpression, NewExpression } from "acorn"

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

/** The variables that `--transform` adds start with this. */
export const TRANSFORM_PREFIX = "$bitfab"

export function keyName(key: AnyNode, isComputed = false): string | undefined {
  if (key.type === "Literal") return String(key.value)
  const isName = key.type === "Identifier" || key.type === "PrivateIdentifier"
  return isName && !isComputed ? key.name : undefined
}

function textOf(node: AnyNode | undefined): string | undefined {
  return node?.type === "Literal" ? String(node.value) : undefined
}

/** The value of `name` in the first of these nodes that is an object with one. */
function nameIn(nodes: AnyNode[]): AnyNode | undefined {
  return nodes
    .flatMap((node) => (node.type === "ObjectExpression" ? node.properties : []))
    .filter((property) => property.type === "Property")
    .find(({ key, computed }) => keyName(key, computed) === "name")?.value
}

/** The last name in `a.b.name`, or a plain name. */
function lastName(node: AnyNode): string | undefined {
  return node.type === "MemberExpression" ? keyName(node.property, node.computed) : keyName(node)
}

/** `withSpan` names a span after its key when neither its options nor its function have a name. */
function spanKey(call: CallExpression | NewExpression, argument: AnyNode): AnyNode | undefined {
  const isAnonymous = "body" in argument && !("id" in argument && argument.id)
  return isAnonymous && lastName(call.callee) === "withSpan" ? call.arguments[0] : undefined
}

function variable(name: string | undefined): Label {
  return { held: name, reference: name }
}

/** The transform writes a function as `$bitfab1 = { key: fn }["key"]`. Gives the path to all that. */
function outsideTransform(path: AnyNode[]): AnyNode[] {
  const wrapper = path.at(-5)
  const isWrapper =
    wrapper?.type === "AssignmentExpression" && keyName(wrapper.left)?.startsWith(TRANSFORM_PREFIX)
  return isWrapper ? path.slice(0, -4) : path
}

/** `fullPath` leads from the program down to the node, which is its last entry. */
export function labelOf(fullPath: AnyNode[]): Label {
  const path = outsideTransform(fullPath)
  const [node, parent] = [path.at(-1), path.at(-2)]
  if (!node || !parent) return {}
  if (node.type === "FunctionDeclaration") return variable(node.id?.name)
  const above = path.slice(0, -1)
  switch (parent.type) {
    case "CallExpression":
    case "NewExpression": {
      if (parent.callee === node) return {}
      const outer = labelOf(above)
      const name = nameIn(parent.arguments) ?? spanKey(parent, node)
      return { ...outer, declared: textOf(name) ?? outer.declared }
    }
    case "Property": {
      const key = keyName(parent.key, parent.computed)
      const object = above.slice(0, -1)
      const outer = labelOf(object)
      if (!BODY_KEYS.has(key ?? "")) {
        return { held: key, reference: outer.reference && `${outer.reference}.${key}` }
      }
      return { ...outer, declared: textOf(nameIn(object.slice(-1))) ?? outer.declared }
    }
    case "MethodDefinition":
    case "PropertyDefinition": {
      const key = keyName(parent.key, parent.computed)
      return { held: key, reference: `this.${key}` }
    }
    case "VariableDeclarator":
      return variable(keyName(parent.id))
    case "AssignmentExpression":
      return variable(lastName(parent.left))
    default:
      return {}
  }
}
