import pLimit from "p-limit"
import { JudgeError, NO_JUDGE } from "./judge-error"
import type { Question } from "./question"
import { readJudgeSettings } from "./settings"

export interface Judge {
  /** The models that the operator configured, the default first. Empty when there is no judge. */
  models: string[]
  /** How many questions are put at once. */
  concurrency: number
  /** About how much of a trace goes into one question. */
  maxTraceChars: number
  /** Rejects with a `JudgeError`. */
  ask<Answer>(question: Question<Answer>): Promise<Answer>
}

const ABSENT_JUDGE: Judge = {
  models: [],
  concurrency: 1,
  maxTraceChars: 0,
  ask: () => Promise.reject(new JudgeError(NO_JUDGE)),
}

export function createJudge(env: Record<string, string | undefined>): Judge {
  const settings = readJudgeSettings(env)
  if (!settings) return ABSENT_JUDGE
  const { models, concurrency, maxTraceChars } = settings
  const limit = pLimit(concurrency)
  return {
    models,
    concurrency,
    maxTraceChars,
    async ask(question) {
      const model = question.model ?? (models[0] as string)
      if (!models.includes(model)) {
        throw new JudgeError(
          `The model "${model}" is not in BITFAB_JUDGE_MODEL (${models.join(", ")}).`,
        )
      }
      // Loaded on first use, so that start-up and a server with no judge do not pay for it.
      const { askModel } = await import("./ask-model")
      return limit(() => askModel(settings, model, question))
    },
  }
}
