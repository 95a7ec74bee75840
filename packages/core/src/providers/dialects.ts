import { fieldAt, listAt } from "../integration/fields"
import { joinText } from "../model/join-chunks"
import type { ProviderWrappers } from "./options"

/** What is particular to one provider's client. */
export interface Dialect {
  provider: string
  /** How the client's method is bound, for error messages. */
  boundMethod: string
  /** The field of a reply to show as its content, where the reply is not a message. */
  contentField?: string
  /** The request body without the credentials that it may carry. */
  recordBody?(body: object): object
  /** Adds what the client would have added to the JSON that it received. */
  completeReply?(reply: unknown): unknown
}

export const DIALECTS: Record<keyof ProviderWrappers, Dialect> = {
  wrapAnthropic: {
    provider: "anthropic",
    boundMethod: "anthropic.messages.create.bind(anthropic.messages)",
    recordBody(body) {
      const servers = listAt(body, "mcp_servers") as Record<string, unknown>[]
      if (servers.length === 0) return body
      return { ...body, mcp_servers: servers.map(({ authorization_token, ...server }) => server) }
    },
  },
  wrapOpenRouter: {
    provider: "openrouter",
    boundMethod: "openai.chat.completions.create.bind(openai.chat.completions)",
  },
  wrapOpenAIResponses: {
    provider: "openai",
    boundMethod: "openai.responses.create.bind(openai.responses)",
    recordBody(body) {
      const tools = listAt(body, "tools") as Record<string, unknown>[]
      if (!tools.some((tool) => fieldAt(tool, "headers"))) return body
      // A hosted MCP tool carries the headers for its server.
      return { ...body, tools: tools.map(({ headers, ...tool }) => tool) }
    },
    completeReply(response) {
      if (fieldAt(response, "object") !== "response") return response
      const parts = listAt(response, "output")
        .flatMap((item) => listAt(item, "content"))
        .filter((part) => fieldAt(part, "type") === "output_text")
      return { output_text: joinText(parts, "text") ?? "", ...(response as object) }
    },
  },
  wrapJev: {
    provider: "typesafe",
    boundMethod: "jev.systemOne.bind(jev)",
    contentField: "answers",
  },
}
