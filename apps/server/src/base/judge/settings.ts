import { z } from "zod"
import { distinct } from "../lib/id-lists"
import { readSettings, serviceUrl, wholeNumber } from "../lib/read-settings"

const PREFIX = "BITFAB_JUDGE_"
const PROVIDERS = ["anthropic", "openai", "openai-compatible"] as const
// Always passed on, because the provider packages would otherwise look in the environment.
const DEFAULT_BASE_URLS = {
  anthropic: "https://api.anthropic.com/v1",
  openai: "https://api.openai.com/v1",
  "openai-compatible": undefined,
}

export interface JudgeSettings {
  provider: (typeof PROVIDERS)[number]
  models: string[]
  apiKey: string | undefined
  baseUrl: string
  concurrency: number
  maxTraceChars: number
  timeoutMs: number
}

const NEEDS_MODEL = "must name a model, or several separated by commas"
const fields = {
  PROVIDER: z.enum(PROVIDERS, `must be one of ${PROVIDERS.join(", ")}`),
  MODEL: z
    .string(NEEDS_MODEL)
    .transform((list) => list.split(",").map((model) => model.trim()))
    .refine((models) => models.every(Boolean), NEEDS_MODEL),
  API_KEY: z.string().optional(),
  BASE_URL: serviceUrl(`${PREFIX}API_KEY`).optional(),
  CONCURRENCY: wholeNumber(1, 64, 4),
  MAX_TRACE_CHARS: wholeNumber(2000, 10_000_000, 200_000),
  TIMEOUT_MS: wholeNumber(100, 3_600_000, 120_000),
}

function badSetting(name: string, fault: string): Error {
  return new Error(`The judge cannot start: ${PREFIX}${name} ${fault}.`)
}

/** Undefined when no `BITFAB_JUDGE_*` variable is set. Throws when those that are set do not work. */
export function readJudgeSettings(
  env: Record<string, string | undefined>,
): JudgeSettings | undefined {
  const data = readSettings(env, PREFIX, fields, badSetting)
  if (!data) return undefined

  const provider = data.PROVIDER
  const baseUrl = data.BASE_URL ?? DEFAULT_BASE_URLS[provider]
  if (!baseUrl) throw badSetting("BASE_URL", `is required for the ${provider} provider`)
  if (!data.API_KEY && provider !== "openai-compatible") {
    throw badSetting(
      "API_KEY",
      `is required for the ${provider} provider; no other variable is read`,
    )
  }
  return {
    provider,
    models: distinct(data.MODEL),
    apiKey: data.API_KEY,
    baseUrl,
    concurrency: data.CONCURRENCY,
    maxTraceChars: data.MAX_TRACE_CHARS,
    timeoutMs: data.TIMEOUT_MS,
  }
}
