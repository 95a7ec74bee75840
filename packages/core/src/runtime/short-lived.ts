// When the objects from one literal tend to survive a collection, as those in a queue do, V8 starts
// to make them in its old generation. There they keep their contents alive long after they were
// sent, and every minor collection copies all of that. It learns no such thing about copies.

const RESERVED_ITEMS: readonly unknown[] = Array.from({ length: 1024 })

export function shortLived<Fields extends object>(fields: Fields): Fields {
  return { ...fields }
}

/** It has room for `length` items. One that grows from nothing takes room for 17. */
export function shortLivedArray(length: number): unknown[] {
  return RESERVED_ITEMS.slice(0, length)
}
