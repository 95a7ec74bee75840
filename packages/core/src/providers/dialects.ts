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
  /** Adds what the client would have added to the JSON that it received. */
  completeReply?(reply: unknown): unknown
}

const CHAT_COMPLETIONS = "openai.chat.completions.create.bind(openai.chat.completions)"

export const DIALECTS: Record<keyof ProviderWrappers, Dialect> = {
  wrapAnthropic: {
    provider: "anthropic",
    boundMethod: "anthropic.messages.create.bind(anthropic.messages)",
  },
  wrapOpenAI: { provider: "openai", boundMethod: CHAT_COMPLETIONS },
  wrapOpenRouter: { provider: "openrouter", boundMethod: CHAT_COMPLETIONS },
  wrapOpenAIResponses: {
    provider: "openai",
    boundMethod: "openai.responses.create.bind(openai.responses)",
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
