import { checkMockSetting } from "../capture/mock-policy"
import { BitfabError } from "../errors/bitfab-error"
import { isRecord } from "../is-record"

const SHARED_OPTIONS = ["mockToolsOnReplay", "mockModelsOnReplay"]
const POLICY_KEYS = ["effect", "ignore", "matchOn", "onMiss"]

/**
 * Refuses an option that `owner` does not take, and a mistyped mock setting. Either would otherwise
 * be ignored, and a replay would do something other than what the user asked for.
 */
export function checkOptions(
  owner: string,
  options: unknown,
  known: readonly string[] = SHARED_OPTIONS,
): void {
  if (!isRecord(options)) throw new BitfabError(`The options of ${owner} must be an object.`)
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue
    if (!known.includes(name)) {
      throw new BitfabError(`${owner} has no option "${name}". ${adviceOn(name, known)}`)
    }
    if (name === "mockToolsOnReplay") checkToolMocking(value)
    if (name === "mockOnReplay" || name === "mockModelsOnReplay") checkMockSetting(value, name)
  }
}

function adviceOn(name: string, known: readonly string[]): string {
  if (name === "mockOnReplay" && known.includes("mockToolsOnReplay")) {
    return 'For a tool, use mockToolsOnReplay, as in { search: "read" }. For model calls, use mockModelsOnReplay.'
  }
  const isMisplaced = name.startsWith("mock") && !known.includes("mockModelsOnReplay")
  if (isMisplaced) return `Give ${SHARED_OPTIONS.join(" or ")} to the integration's constructor.`
  return `It takes ${known.join(", ")}.`
}

function checkToolMocking(mocking: unknown): void {
  if (Array.isArray(mocking)) {
    if (mocking.every((name) => typeof name === "string")) return
    throw new BitfabError("A list in mockToolsOnReplay must hold only the names of tools.")
  }
  if (!isRecord(mocking)) {
    checkMockSetting(mocking, "mockToolsOnReplay")
    return
  }
  for (const [name, setting] of Object.entries(mocking)) {
    if (POLICY_KEYS.includes(name) && typeof setting !== "boolean" && !isRecord(setting)) {
      throw new BitfabError(
        `mockToolsOnReplay goes by tool name. To set ${name} for every tool, write { "*": { ${name}: … } }.`,
      )
    }
    checkMockSetting(setting, `mockToolsOnReplay[${JSON.stringify(name)}]`)
  }
}
