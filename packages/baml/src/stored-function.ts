import { BitfabError, type Tracer } from "@bitfab/core"
import { modelSpanOptions, recordedSpan, traceCall } from "@bitfab/core/integration"
import { type CollectedCall, readCollector } from "./collected-call"
import { requireBaml } from "./load-baml"
import { digestOf } from "./request-digest"
import type {
  AllowedEnvVars,
  BamlExecutionResult,
  ProviderDefinition,
  StoredFunctionLookup,
  WrapBAMLOptions,
} from "./types"

export interface StoredCall extends Pick<WrapBAMLOptions, "mockModelsOnReplay"> {
  name: string
  stored: StoredFunctionLookup
  inputs: Record<string, unknown>
  envVars?: AllowedEnvVars
}

/** Runs a stored function here, as an `llm` span whose trace function key is its name. */
export async function runStoredFunction(
  tracer: Tracer,
  { name, stored, inputs, envVars, mockModelsOnReplay }: StoredCall,
): Promise<BamlExecutionResult> {
  const source = sourceOf(name, stored)
  const functionName = entryFunction(name, source)
  // The source comes from the server, so it is never shown the process's own environment.
  const env = envVars?.OPENAI_API_KEY ? { OPENAI_API_KEY: envVars.OPENAI_API_KEY } : {}
  const requestDigest = digestOf(source)
  let collected: CollectedCall | undefined
  const describe = () => ({ usage: collected?.usage, content: collected?.rawResponse })

  const result = await traceCall<unknown>(tracer, name, {
    ...modelSpanOptions(name, { mockModelsOnReplay }),
    captureWhen: "always",
    instrumentation: "baml",
    input: [inputs],
    modelRequest: (sent) => sent,
    requestDigest,
    record: describe,
    recordError: (error) => ({ ...describe(), error }),
    async run(span) {
      const { id: functionId, versionId, versionNumber } = stored
      span.addContext({ functionId, versionId, versionNumber })
      recordedSpan(span)?.setData("request_digest", requestDigest)
      const baml = await requireBaml()
      const collector = new baml.Collector("bitfab")
      try {
        const runtime = baml.BamlRuntime.fromFiles("baml_src", { "stored.baml": source }, env)
        const context = runtime.createContextManager()
        const sent = [functionName, inputs, context, null, null, [collector], {}, env]
        return (await runtime.callFunction(...sent)).parsed(false)
      } catch (error) {
        throw baml.toBamlError(error)
      } finally {
        collected = readCollector(collector)
        if (collected.prompt) span.setPrompt(collected.prompt)
      }
    },
  })
  return { result, rawCollector: collected ?? null }
}

function sourceOf(name: string, { id, prompt, providers = [] }: StoredFunctionLookup): string {
  if (!id) throw new BitfabError(`The server has no function named "${name}". Save it first.`)
  if (!prompt?.trim()) {
    throw new BitfabError(`The function "${name}" has no prompt. Save its BAML source first.`)
  }
  const declared = declarations(prompt, /client(?:<llm>)?/)
  const clients = providers.flatMap(clientsOf).filter((client) => !declared.includes(client.name))
  const sources = new Map(clients.map((client) => [client.name, client.source]))
  return [prompt, ...sources.values()].join("\n\n")
}

/** Declares one client for each model. BAML needs a capital first letter, as in `Openai_gpt_4_1`. */
function clientsOf(definition: ProviderDefinition): { name: string; source: string }[] {
  const { provider, apiKeyEnv, models } = definition
  return models.map(({ model }) => {
    const name = `${provider}_${model}`
      .replace(/\W/g, "_")
      .replace(/^./, (first) => first.toUpperCase())
    const lines = [
      `client<llm> ${name} {`,
      `  provider ${JSON.stringify(provider)}`,
      "  options {",
      `    model ${JSON.stringify(model)}`,
      `    api_key env.${apiKeyEnv}`,
      "  }",
      "}",
    ]
    return { name, source: lines.join("\n") }
  })
}

function entryFunction(name: string, source: string): string {
  const functions = declarations(source, /function/)
  const entry = functions.includes(name) ? name : functions[0]
  if (!entry) throw new BitfabError(`The prompt of "${name}" declares no BAML function.`)
  return entry
}

function declarations(source: string, keyword: RegExp): string[] {
  const code = source.replace(/(#+)"[\s\S]*?"\1/g, "")
  const pattern = new RegExp(`^[ \\t]*${keyword.source}\\s+(\\w+)\\s*[({]`, "gm")
  return [...code.matchAll(pattern)].map(([, declared = ""]) => declared)
}
