// Some servers, Ollama among them, cut a prompt that overfills their context and answer anyway.
// The only sign is the number of tokens that they say they read.

import type { LanguageModelMiddleware } from "ai"
import { JudgeError } from "./judge-error"

const HOW_TO_FIT = "Give the model a larger context, or lower BITFAB_JUDGE_MAX_TRACE_CHARS."
/** No model has so small a context, so a lower count is a server's placeholder. */
const SMALLEST_CONTEXT = 256

/** A lower bound for any tokenizer, since each word takes a token or more. */
function fewestTokens(text: string): number {
  return text.match(/[\p{L}\p{N}]{1,16}/gu)?.length ?? 0
}

/** Context sizes are powers of two, and a server cuts to within two tokens of one. */
function isAtUsualLimit(tokens: number): boolean {
  return Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 2
}

/** Fails a request whose prompt, `text`, or whose answer did not fit the model's context. */
export function contextGuard(text: string): LanguageModelMiddleware {
  return {
    specificationVersion: "v3",
    async wrapGenerate({ doGenerate, model, params }) {
      /** A whole prompt can be as long as a limit by chance, but then a longer one counts more. */
      async function readsNoMoreThan(tokens: number): Promise<boolean> {
        const prompt = params.prompt.map((message) =>
          message.role === "system"
            ? { ...message, content: `${message.content}\n\nAnswer in the required form.` }
            : message,
        )
        return (await model.doGenerate({ ...params, prompt })).usage.inputTokens.total === tokens
      }

      const result = await doGenerate()
      const read = result.usage.inputTokens.total ?? 0
      const wasCut =
        read >= SMALLEST_CONTEXT &&
        (read < fewestTokens(text) || (isAtUsualLimit(read) && (await readsNoMoreThan(read))))
      if (wasCut) {
        throw new JudgeError(
          `The judge read only ${read} tokens of a prompt of ${text.length} characters, so its context size is too small. ${HOW_TO_FIT}`,
        )
      }
      if (result.finishReason.unified === "length") {
        throw new JudgeError(
          `The judge's answer was cut off by its context size or its limit on output. ${HOW_TO_FIT}`,
        )
      }
      return result
    },
  }
}
