export interface FormValues {
  /** As typed; empty when the field is absent. */
  verbatim(name: string): string
  /** Trimmed. */
  text(name: string): string
  optional(name: string): string | undefined
  number(name: string): number | undefined
  /** The values of the checked boxes of that name. */
  all(name: string): string[]
  has(name: string): boolean
  /** Whether the person typed in it. An untouched text may differ from its source in white space. */
  wasTyped(name: string): boolean
}

export function readValues(data: FormData, typed?: ReadonlyMap<string, unknown>): FormValues {
  const verbatim = (name: string): string => String(data.get(name) ?? "")
  const text = (name: string): string => verbatim(name).trim()
  return {
    verbatim,
    text,
    optional: (name) => text(name) || undefined,
    number: (name) => (text(name) ? Number(text(name)) : undefined),
    all: (name) => data.getAll(name).map(String),
    has: (name) => data.has(name),
    wasTyped: (name) => typed?.has(name) ?? true,
  }
}
