/** What the guard can see of an HTTP request before any of it is sent. */
export interface HttpRequest {
  method: string
  url: URL
  /** Known for `fetch` and undici. */
  userAgent?: string
  /** Takes a name in lower case. */
  hasHeader(name: string): boolean
}

const MODEL_PATHS = [
  // OpenAI, Azure, and the many servers that copy their API.
  /\/chat\/completions$/,
  /\/(v\d+\w*|openai|deployments\/[^/]+)\/(completions|embeddings|moderations|rerank)$/,
  /\/(v1|openai)\/responses(\/(compact|input_tokens))?$/,
  // Gemini and Vertex AI.
  /\/models\/[^/]+:(generateContent|streamGenerateContent|countTokens|embedContent|batchEmbedContents)$/,
  /\/publishers\/[^/]+\/models\/[^/]+:(predict|rawPredict|streamRawPredict)$/,
  // Bedrock. A model's id may be an ARN, which has a slash of its own.
  /^\/model\/.+\/(invoke|invoke-with-response-stream|converse|converse-stream|count-tokens)$/,
]
const ANTHROPIC_PATH = /\/messages(\/count_tokens)?$/
const OLLAMA_PATH = /^\/api\/(chat|generate|embed|embeddings)$/
const OLLAMA_HOST = /:11434$|(^|\.)ollama\b/

/** Whether a request asks a model for a reply, which changes nothing in the world. */
export function isModelRequest({ method, url, hasHeader }: HttpRequest): boolean {
  if (method !== "POST") return false
  // These two paths are not enough: SMS services post to /v1/messages, and apps to /api/chat.
  if (ANTHROPIC_PATH.test(url.pathname)) return hasHeader("anthropic-version")
  if (OLLAMA_PATH.test(url.pathname)) return OLLAMA_HOST.test(url.host)
  return MODEL_PATHS.some((path) => path.test(url.pathname))
}
