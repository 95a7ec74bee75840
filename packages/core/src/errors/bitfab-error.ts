/** A field of a request that the server refused, such as `["assertions", 0, "check"]`, and why. */
interface InvalidField {
  path: (string | number)[]
  problem: string
}

export interface BitfabErrorOptions extends ErrorOptions {
  /** The HTTP status, when the server refused a request. */
  status?: number
  /** A page where the cause can be fixed. */
  url?: string
  fields?: InvalidField[]
}

/** Makes `instanceof` hold for an error thrown by another copy of its package. */
export function brandError(errorClass: { prototype: Error }, name: string): void {
  const brand = Symbol.for(`bitfab.error.${name}`)
  Object.defineProperties(errorClass.prototype, {
    [brand]: { value: true },
    name: { value: name, writable: true, configurable: true },
  })
  Object.defineProperty(errorClass, Symbol.hasInstance, {
    value(this: { prototype: object }, value: unknown): boolean {
      if (typeof value !== "object" || value === null) return false
      // A user's subclass inherits this method, and must not match every error of its parent.
      return this === errorClass
        ? brand in value
        : Object.prototype.isPrototypeOf.call(this.prototype, value)
    },
  })
}

export class BitfabError extends Error {
  static {
    brandError(BitfabError, "BitfabError")
  }

  declare readonly status?: number
  declare readonly url?: string
  declare readonly fields?: InvalidField[]

  constructor(message: string, { status, url, fields, ...options }: BitfabErrorOptions = {}) {
    super(message, options)
    if (status !== undefined) this.status = status
    if (url !== undefined) this.url = url
    if (fields !== undefined) this.fields = fields
  }
}
