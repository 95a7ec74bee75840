import { fieldAt, listAt, textAt } from "@bitfab/core/integration"
import { load } from "./load"

type Fields = Record<string, unknown>

export function isPlainObject(value: unknown): value is Fields {
  return typeof value === "object" && !!value && Object.getPrototypeOf(value) === Object.prototype
}

export function isCommand(value: unknown): boolean {
  return fieldAt(value, "lg_name") === "Command"
}

export function toolMessageJson(kwargs: Fields): Fields {
  return { lc: 1, type: "constructor", id: ["langchain_core", "messages", "ToolMessage"], kwargs }
}

/** Turns the JSON forms of messages and Commands back into instances, at any depth. */
export async function revive(value: unknown): Promise<unknown> {
  const ancestors = new Set<unknown>()

  async function visit(part: unknown): Promise<unknown> {
    if (ancestors.has(part) || !(Array.isArray(part) || isPlainObject(part))) return part
    ancestors.add(part)
    const entries: [string, unknown][] = []
    for (const [key, child] of Object.entries(part)) entries.push([key, await visit(child)])
    ancestors.delete(part)
    return Array.isArray(part)
      ? entries.map(([, item]) => item)
      : build(Object.fromEntries(entries))
  }

  async function build(json: Fields): Promise<unknown> {
    if ("__lc_escaped__" in json) return json.__lc_escaped__
    if (isCommand(json)) return new (await load("@langchain/langgraph")).Command(json)
    if (json.lc !== 1 || textAt(json, "id", 1) !== "messages") return json
    const Message = (await load("@langchain/core/messages"))[String(listAt(json, "id").at(-1))]
    const { content_blocks: contentBlocks, ...fields } = json.kwargs as Fields
    return new Message(contentBlocks ? { ...fields, contentBlocks } : fields)
  }

  return visit(value)
}
