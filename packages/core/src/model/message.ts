export interface ToolCall {
  kind: "toolCall"
  id?: string
  name: string
  input: unknown
}

export type Part =
  | { kind: "text" | "reasoning"; text: string }
  | ToolCall
  | { kind: "toolResult"; id?: string; name?: string; output: unknown; isError: boolean }
  /** Images, files and parts of an unknown kind. They are shown as data, and never fetched. */
  | { kind: "data"; label: string; value: unknown }

export interface Message {
  role: string
  parts: Part[]
}

export interface Conversation {
  messages: Message[]
  /** Whatever came with the messages, such as the model, its tools and its usage. */
  rest: Record<string, unknown>
}
