import { errorMessage } from "@bitfab/core"
import {
  APICallError,
  extractJsonMiddleware,
  generateText,
  NoObjectGeneratedError,
  NoOutputGeneratedError,
  Output,
  wrapLanguageModel,
} from "ai"
import { excerpt } from "../lib/text-window"
import { contextGuard } from "./context-guard"
import { JudgeError } from "./judge-error"
import { patientFetch } from "./patient-fetch"
import type { Question } from "./question"
import type { JudgeSettings } from "./settings"

const LONGEST_RETRY_AFTER_MS = 3_600_000
/** Thinking that comes before the answer. Some chat templates write the opening tag themselves. */
const LEADING_THOUGHTS = /^(?!\s*[{`]).*?<\/think>/s

type ProviderModel = Parameters<typeof wrapLanguageModel>[0]["model"]

async function providerModel(settings: JudgeSettings, model: string): Promise<ProviderModel> {
  const options = { apiKey: settings.apiKey, baseURL: settings.baseUrl, fetch: patientFetch }
  switch (settings.provider) {
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(options)(model)
    case "openai":
      // Chat Completions, since the Responses API keeps what it is sent unless told not to.
      return (await import("@ai-sdk/openai")).createOpenAI(options).chat(model)
    case "openai-compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible")
      return createOpenAICompatible({ ...options, name: "judge", supportsStructuredOutputs: true })(
        model,
      )
    }
  }
}

/** `Retry-After` holds seconds or a date. OpenAI and Azure also send a finer `retry-after-ms`. */
function retryAfterMsOf(headers: Record<string, string> = {}): number | undefined {
  const retryAfter = headers["retry-after"] ?? ""
  const waitMs = [
    Number(headers["retry-after-ms"]),
    Number(retryAfter) * 1000,
    Date.parse(retryAfter) - Date.now(),
  ].find((each) => each > 0)
  return waitMs && Math.min(waitMs, LONGEST_RETRY_AFTER_MS)
}

/** A provider's package reads only that provider's form of error. Any other is shown as it came. */
function causeOf(error: unknown): string {
  const isUnread = APICallError.isInstance(error) && error.data === undefined
  return (isUnread && error.responseBody?.replace(/\s+/g, " ").trim()) || errorMessage(error)
}

function toJudgeError(error: unknown, { apiKey }: JudgeSettings): JudgeError {
  if (error instanceof JudgeError) return error
  if (NoObjectGeneratedError.isInstance(error) || NoOutputGeneratedError.isInstance(error)) {
    return new JudgeError("The judge's answer was not in the required form.")
  }
  // Users read this, and some providers repeat the key that they refused.
  const message = causeOf(error)
  const cause = excerpt(apiKey ? message.replaceAll(apiKey, "[key]") : message, 500)
  if (!APICallError.isInstance(error)) return new JudgeError(`The judge failed (${cause}).`)
  const { statusCode, isRetryable: retryable, responseHeaders } = error
  const what = statusCode ? `answered HTTP ${statusCode}` : "could not be reached"
  return new JudgeError(`The judge's provider ${what} (${cause}).`, {
    retryable,
    retryAfterMs: retryable ? retryAfterMsOf(responseHeaders) : undefined,
  })
}

/** Makes one request. Retries belong to the jobs table, where they survive a restart. */
export async function askModel<Answer>(
  settings: JudgeSettings,
  model: string,
  { name, instructions, data, answer, signal }: Question<Answer>,
): Promise<Answer> {
  const timeout = AbortSignal.timeout(settings.timeoutMs)
  const prompt = JSON.stringify(data)
  try {
    const { output } = await generateText({
      model: wrapLanguageModel({
        model: await providerModel(settings, model),
        // A reply passes through these from last to first.
        middleware: [
          // Some models fence their JSON even when asked for structured output.
          extractJsonMiddleware(),
          extractJsonMiddleware({ transform: (text) => text.replace(LEADING_THOUGHTS, "").trim() }),
          contextGuard(instructions + prompt),
        ],
      }),
      system: instructions,
      prompt,
      output: Output.object({ name, schema: answer }),
      maxRetries: 0,
      abortSignal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    })
    return output
  } catch (error) {
    if (!timeout.aborted) throw toJudgeError(error, settings)
    throw new JudgeError(
      `The judge did not answer within ${settings.timeoutMs} ms (BITFAB_JUDGE_TIMEOUT_MS).`,
      { retryable: true },
    )
  }
}
