import { BitfabError } from "../errors/bitfab-error"
import { isRecord } from "../is-record"
import type { InterceptedCall } from "../types/interceptor"
import type { MockPolicy, MockSetting } from "../types/span"

const EFFECTS: unknown[] = ["pure", "read", "write"]

const isFunction = (value: unknown): boolean => typeof value === "function"
const isText = (value: unknown): boolean => typeof value === "string"

const FIELDS: Record<keyof MockPolicy, [expected: string, accepts: (value: unknown) => boolean]> = {
  effect: ['"pure", "read" or "write"', (value) => EFFECTS.includes(value)],
  ignore: ["an array of key names", (value) => Array.isArray(value) && value.every(isText)],
  matchOn: ["a function", isFunction],
  onMiss: [
    '"fail", "live" or a function',
    (value) => value === "fail" || value === "live" || isFunction(value),
  ],
}

/** A setting in its long form. */
export function toPolicy(setting: MockSetting | undefined): MockPolicy {
  if (typeof setting === "string") return { effect: setting }
  return isRecord(setting) ? setting : {}
}

/** Whether a replay answers the call from its recording, and so never runs it by accident. */
export function isMarked(setting: MockSetting | undefined): boolean {
  return Boolean(setting) && toPolicy(setting).effect !== "pure"
}

/** Whether the call may change the world, so that adding or dropping it is a finding. */
export function isAction({
  type,
  mockOnReplay,
}: Pick<InterceptedCall, "type" | "mockOnReplay">): boolean {
  return type !== "llm" && isMarked(mockOnReplay) && toPolicy(mockOnReplay).effect !== "read"
}

function faultIn(setting: unknown): string | undefined {
  if (setting == null || typeof setting === "boolean" || EFFECTS.includes(setting)) return undefined
  if (!isRecord(setting)) return 'must be true, false, "pure", "read", "write" or an object'
  for (const [key, value] of Object.entries(setting)) {
    if (!Object.hasOwn(FIELDS, key)) {
      return `has the unknown key "${key}". Use one of: ${Object.keys(FIELDS).join(", ")}`
    }
    const [expected, accepts] = FIELDS[key as keyof MockPolicy]
    if (value !== undefined && !accepts(value)) return `needs ${key} to be ${expected}`
  }
  if (setting.effect !== "write" || setting.onMiss !== "live") return undefined
  return 'is a write with onMiss: "live", which a replay would run for real. Give onMiss a function that returns a stand-in'
}

/** A mistyped setting must not wait for a replay to show. `option` names it in the error. */
export function checkMockSetting(setting: unknown, option = "mockOnReplay"): void {
  const fault = faultIn(setting)
  if (fault) throw new BitfabError(`${option} ${fault}.`)
}
