import { z } from "zod"

export function wholeNumber(min: number, max: number, fallback: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`
  return z.coerce.number(error).int(error).min(min, error).max(max, error).default(fallback)
}

/** `keySetting` names the variable in which credentials belong. */
export function serviceUrl(keySetting: string): z.ZodURL {
  return z
    .url({ protocol: /^https?$/, error: "must be an http or https URL" })
    .regex(/^\w+:\/\/[^/@]+(\/|$)/, `must hold no credentials; put a key in ${keySetting}`)
}

/**
 * Reads the variables that start with `prefix`; undefined when none is set. An unknown or bad one
 * is thrown as `refuse` words it, by its name without the prefix.
 */
export function readSettings<Fields extends z.ZodRawShape>(
  env: Record<string, string | undefined>,
  prefix: string,
  fields: Fields,
  refuse: (name: string, fault: string) => Error,
): z.output<z.ZodObject<Fields>> | undefined {
  const given = Object.entries(env).flatMap(([name, value]) =>
    name.startsWith(prefix) && value?.trim()
      ? [[name.slice(prefix.length), value.trim()] as const]
      : [],
  )
  if (given.length === 0) return undefined
  const [unknown] = given.find(([name]) => !Object.hasOwn(fields, name)) ?? []
  if (unknown !== undefined) {
    const known = Object.keys(fields).map((name) => prefix + name)
    throw refuse(unknown, `is not a setting. The settings are ${known.join(", ")}`)
  }
  const { data, error } = z.object(fields).safeParse(Object.fromEntries(given))
  if (error) throw refuse(String(error.issues[0]?.path[0]), String(error.issues[0]?.message))
  return data
}
