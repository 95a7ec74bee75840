import { isObject } from "../../lib/json"
import { transcript } from "../conversation/transcript"
import { conversationOf, type Origin, unwrapped } from "../origin"

function sortKeys(_key: string, value: unknown): unknown {
  // One key needs no sorting, and may be the raw JSON of a long integer, which a copy would undo.
  if (!isObject(value) || Object.keys(value).length < 2) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}

/** Two values as texts that differ exactly when the values do, the order of keys aside. */
export function comparableTexts(before: unknown, after: unknown): [string, string] {
  // Text reads best bare, but beside another type it keeps its quotes: "7" is not 7.
  const isBare = [before, after].every((value) => typeof value === "string" || value === undefined)
  const text = (value: unknown): string =>
    (isBare ? (value as string | undefined) : JSON.stringify(value, sortKeys, 2)) ?? ""
  return [text(before), text(after)]
}

/** The same, as a person would read them. Details such as a message's ids are left out. */
export function readableTexts(before: unknown, after: unknown, origin: Origin): [string, string] {
  const readable = (value: unknown): unknown => {
    const conversation = conversationOf(value, origin.side)
    if (!conversation) return unwrapped(value, origin.isArguments)
    // A request's other fields are settings that may have changed. A reply's are ids and counts.
    const hasSettings = origin.side !== "reply" && Object.keys(conversation.rest).length > 0
    const settings = hasSettings ? `${JSON.stringify(conversation.rest, sortKeys, 2)}\n\n` : ""
    return settings + transcript(conversation)
  }
  return comparableTexts(readable(before), readable(after))
}
