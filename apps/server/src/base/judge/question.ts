import type { z } from "zod"

/** One request to the judge. */
export interface Question<Answer> {
  /** Names the form of the answer. */
  name: string
  /** Written by Bitfab only. Text from a user or a trace never goes here. */
  instructions: string
  /** What the question is about. It is sent as one JSON document, so no text can break out of it. */
  data: object
  /** Providers' strict modes need every key to be required, and take no limits on length. */
  answer: z.ZodType<Answer>
  /** Defaults to the first configured model. */
  model?: string | null
  signal?: AbortSignal
}
