const HEADER_BYTES = 4
const MAX_BYTES = 256 * 1024

/**
 * A value that one thread writes and others read. Messages would not do: a thread that is busy, or
 * still starting, must see the latest value at once.
 */
export class SharedValue<Value> {
  /** It is odd while a write is under way. */
  readonly #version: Int32Array
  readonly #bytes: Uint8Array
  #seen: { version: number; value: Value } | undefined

  constructor(readonly buffer = new SharedArrayBuffer(HEADER_BYTES + MAX_BYTES)) {
    this.#version = new Int32Array(buffer, 0, 1)
    this.#bytes = new Uint8Array(buffer, HEADER_BYTES)
  }

  write(value: Value): void {
    const bytes = process.getBuiltinModule("node:v8").serialize(value)
    Atomics.add(this.#version, 0, 1)
    try {
      this.#bytes.set(bytes)
    } finally {
      Atomics.add(this.#version, 0, 1)
    }
  }

  /** Gives the same object until the next write. */
  read(): Value {
    for (;;) {
      const version = Atomics.load(this.#version, 0)
      if (version === this.#seen?.version) return this.#seen.value
      const copy = this.#bytes.slice()
      if (version % 2 === 0 && version === Atomics.load(this.#version, 0)) {
        this.#seen = { version, value: process.getBuiltinModule("node:v8").deserialize(copy) }
      }
    }
  }
}
