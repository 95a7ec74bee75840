import { expect, test } from "vitest"
import { isModelRequest } from "./model-requests"

const isModel = (url: string, method = "POST") =>
  isModelRequest({ method, url: new URL(url), hasHeader: () => false })

test.each([
  "https://api.openai.com/v1/chat/completions",
  "https://api.openai.com/v1/responses",
  "https://api.openai.com/v1/embeddings",
  "https://shop.openai.azure.com/openai/deployments/small/embeddings?api-version=2024-10-21",
  "https://openrouter.ai/api/v1/chat/completions",
  "https://generativelanguage.googleapis.com/v1beta/models/gemini-2.5-pro:streamGenerateContent?alt=sse",
  "https://aiplatform.googleapis.com/v1/projects/p/locations/l/publishers/anthropic/models/claude:rawPredict",
  "https://bedrock-runtime.us-east-1.amazonaws.com/model/amazon.nova-pro-v1%3A0/converse-stream",
  "http://localhost:11434/api/chat",
  "https://ollama.com/api/embed",
])("%s is a model", (url) => {
  expect([isModel(url), isModel(url, "DELETE")]).toEqual([true, false])
})

test.each([
  "https://api.twilio.com/2010-04-01/Accounts/AC1/Messages.json",
  "https://api.nexmo.com/v1/messages",
  "https://shop.test/messages",
  "https://shop.test/api/chat",
  "https://shop.test/v1/surveys/7/responses",
  "https://shop.test/tasks/7/completions",
  "https://shop.test/refunds?next=/v1/chat/completions",
  "https://api.openai.com/v1/files",
  "https://api.openai.com/v1/fine_tuning/jobs",
])("%s is not", (url) => {
  expect(isModel(url)).toBe(false)
})
