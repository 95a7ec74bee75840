import type { AnyNode } from "acorn"
import { ancestor, simple } from "acorn-walk"
import { keyName, type Label, labelOf } from "./labels"
import type { ParsedScript } from "./parse-script"

/** A name that the code mentions. An imported one is given as the other module exports it. */
export interface Reference {
  name: string
  isImported: boolean
}

/** A function that never ran, inside code that did. */
export interface UnrunFunction {
  start: number
  end: number
  label: Label
  /** The name of a function expression, which its span takes if it is given no other. */
  ownName: string | undefined
  mentions: Reference[]
}

export interface ScriptOutline {
  functions: UnrunFunction[]
  /** Where code that ran handed a value on, as in `tools: { refund: refundTool }`. */
  handovers: { reference: Reference; label: Label }[]
}

/** By local name: the name that it has in its own module, or "" for the module as a whole. */
type Imports = Map<string, string>

function isRequire(node: AnyNode | null | undefined): boolean {
  if (node?.type === "AwaitExpression") return node.argument.type === "ImportExpression"
  if (node?.type !== "CallExpression") return false
  // A compiler may wrap the call in a helper of its own.
  return keyName(node.callee) === "require" || isRequire(node.arguments[0])
}

function importsOf({ program }: ParsedScript): Imports {
  const imports: Imports = new Map()
  simple(program, {
    ImportDeclaration({ specifiers }) {
      for (const each of specifiers) {
        imports.set(
          each.local.name,
          each.type === "ImportSpecifier" ? `${keyName(each.imported)}` : "",
        )
      }
    },
    VariableDeclarator({ id, init }) {
      if (!isRequire(init)) return
      if (id.type === "Identifier") imports.set(id.name, "")
      for (const each of id.type === "ObjectPattern" ? id.properties : []) {
        if (each.type === "Property") imports.set(`${keyName(each.value)}`, `${keyName(each.key)}`)
      }
    },
  })
  return imports
}

function namesIn(node: AnyNode): string[] | undefined {
  if (node.type === "Identifier") return [node.name]
  if (node.type === "ThisExpression") return ["this"]
  if (node.type !== "MemberExpression") return undefined
  const [object, key] = [namesIn(node.object), keyName(node.property, node.computed)]
  return object && key ? [...object, key] : undefined
}

function toReference([first = "", ...rest]: string[], imports: Imports): Reference {
  const name = [imports.get(first) ?? first, ...rest].filter(Boolean).join(".")
  return { name, isImported: imports.has(first) }
}

function declaredInside(node: AnyNode): Set<string> {
  const names = new Set<string>()
  simple(node, {
    Pattern: (pattern) => void (pattern.type === "Identifier" && names.add(pattern.name)),
  })
  return names
}

export function outlineScript(script: ParsedScript): ScriptOutline {
  const imports = importsOf(script)
  const outline: ScriptOutline = { functions: [], handovers: [] }
  const isUnrun = (node: AnyNode): boolean =>
    /Function(?:Declaration|Expression)$/.test(node.type) &&
    !script.ran[(node as { body: AnyNode }).body.start]

  function mentionsIn(body: AnyNode): Reference[] {
    const locals = declaredInside(body)
    const mentions: Reference[] = []
    const note = (node: AnyNode): void => {
      const names = namesIn(node)
      if (names && !locals.has(names[0] as string)) mentions.push(toReference(names, imports))
    }
    simple(body, { Identifier: note, MemberExpression: note })
    return mentions
  }

  function noteHandover(node: AnyNode, _: unknown, path: AnyNode[]): void {
    const names = script.ran[node.start] ? namesIn(node) : undefined
    const label = names && labelOf(path)
    if (names && (label?.declared || label?.held)) {
      outline.handovers.push({ reference: toReference(names, imports), label })
    }
  }

  ancestor(script.program, {
    Function(found, _, path) {
      const node = found as AnyNode
      if (path.find(isUnrun) !== node) return
      const parent = path.at(-2) as AnyNode
      // V8 counts a method's name as part of the function.
      const { start } = "key" in parent ? parent : node
      const [label, mentions] = [labelOf(path), mentionsIn(node)]
      outline.functions.push({ start, end: node.end, label, ownName: found.id?.name, mentions })
    },
    Identifier: noteHandover,
    MemberExpression: noteHandover,
  })
  return outline
}
