import type { Children, Shape } from "./shape"

/** An array's items as the children of its shape. A Map would take five times the memory. */
export class ShapeItems implements Children {
  constructor(readonly items: readonly Shape[]) {}

  get size(): number {
    return this.items.length
  }

  get(key: string | number): Shape | undefined {
    return typeof key === "number" ? this.items[key] : undefined
  }

  keys(): Iterable<number> {
    return this.items.keys()
  }

  values(): Iterable<Shape> {
    return this.items
  }

  [Symbol.iterator](): Iterator<[number, Shape]> {
    return this.items.entries()
  }
}
