/** A `#private` field in a class's source, or the helper that a compiler turns a write to one into. */
const PRIVATE_FIELD =
  /\bthis\.#[\p{ID_Continue}$]+(?![\p{ID_Continue}$(])|(?:_classPrivateFieldSet\d*|__privateSet)\(/u

const known = new WeakMap<object, boolean>()

function declaresPrivateFields(prototype: object): boolean {
  const type: unknown = Object.getOwnPropertyDescriptor(prototype, "constructor")?.value
  return typeof type === "function" && PRIVATE_FIELD.test(Function.prototype.toString.call(type))
}

/**
 * Whether the instances of this prototype keep state in `#private` fields. No reflection can see
 * such fields, so the source of each class in the chain is searched, once.
 */
export function hasPrivateState(prototype: object | null): boolean {
  if (prototype === null) return false
  const found =
    known.get(prototype) ??
    (declaresPrivateFields(prototype) || hasPrivateState(Object.getPrototypeOf(prototype)))
  known.set(prototype, found)
  return found
}
