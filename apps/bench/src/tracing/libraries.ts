import { setTimeout } from "node:timers/promises"
import type { UserFunction, UserValue } from "@bitfab/core"

export type Wrap = <F extends UserFunction<Promise<unknown>>>(name: string, fn: F) => F

export interface Library {
  wrap: Wrap
  flush(): Promise<unknown>
}

export const UNTRACED: Library = { wrap: (_name, fn) => fn, flush: async () => {} }

interface Entry {
  /** What a user installs. */
  packages: string[]
  /** Imports the library and sets it up as its quick start does. Addresses come from the environment. */
  setUp(options: { gzip: boolean }): Promise<Library>
}

/** The peers are absent until a benchmark runs, so the compiler cannot know their types. */
function load(name: string): Promise<UserValue> {
  return import(name)
}

async function bitfab(name: string, gzip: boolean): Promise<Library> {
  const { createTracer, Bitfab } = await load(name)
  const config = gzip ? { compress: true } : {}
  const tracer = Bitfab ? new Bitfab(config) : createTracer(config)
  return {
    wrap: (spanName, fn) => tracer.withSpan("bench", { name: spanName }, fn),
    flush: () => tracer.flush(60_000),
  }
}

/** OpenTelemetry records no values by itself, so this adds what a user would. */
function recordValues(
  span: UserValue,
  args: unknown[],
  result: Promise<unknown>,
): Promise<unknown> {
  span.setAttribute("input", JSON.stringify(args))
  const end = (output: unknown): void => {
    span.setAttribute("output", JSON.stringify(output))
    span.end()
  }
  return result.then((output) => {
    if (!(output instanceof ReadableStream)) {
      end(output)
      return output
    }
    const chunks: unknown[] = []
    const transform = (chunk: unknown, controller: TransformStreamDefaultController): void => {
      chunks.push(chunk)
      controller.enqueue(chunk)
    }
    return output.pipeThrough(new TransformStream({ transform, flush: () => end(chunks) }))
  })
}

export const LIBRARIES = {
  Bitfab: { packages: ["@bitfab/core"], setUp: ({ gzip }) => bitfab("@bitfab/core", gzip) },
  "Bitfab, whole SDK": {
    packages: ["@bitfab/sdk"],
    setUp: ({ gzip }) => bitfab("@bitfab/sdk", gzip),
  },
  OpenTelemetry: {
    packages: [
      "@opentelemetry/api",
      "@opentelemetry/sdk-trace-node",
      "@opentelemetry/exporter-trace-otlp-http",
    ],
    async setUp({ gzip }) {
      const { NodeTracerProvider, BatchSpanProcessor } = await load("@opentelemetry/sdk-trace-node")
      const { OTLPTraceExporter } = await load("@opentelemetry/exporter-trace-otlp-http")
      const exporter = new OTLPTraceExporter(gzip ? { compression: "gzip" } : {})
      const provider = new NodeTracerProvider({
        spanProcessors: [new BatchSpanProcessor(exporter)],
      })
      provider.register()
      const tracer = provider.getTracer("bench")
      const wrap =
        (name: string, fn: UserFunction<Promise<unknown>>): UserValue =>
        (...args: unknown[]) =>
          tracer.startActiveSpan(name, (span: unknown) => recordValues(span, args, fn(...args)))
      return { wrap, flush: () => provider.forceFlush().then(() => exporter.forceFlush()) }
    },
  },
  Langfuse: {
    packages: ["@langfuse/tracing", "@langfuse/otel", "@opentelemetry/sdk-trace-node"],
    async setUp() {
      const { NodeTracerProvider } = await load("@opentelemetry/sdk-trace-node")
      const { LangfuseSpanProcessor } = await load("@langfuse/otel")
      const { observe } = await load("@langfuse/tracing")
      const processor = new LangfuseSpanProcessor()
      new NodeTracerProvider({ spanProcessors: [processor] }).register()
      return { wrap: (name, fn) => observe(fn, { name }), flush: () => processor.forceFlush() }
    },
  },
  Braintrust: {
    packages: ["braintrust"],
    async setUp() {
      const { initLogger, wrapTraced } = await load("braintrust")
      const logger = initLogger({ projectName: "bench" })
      return { wrap: (name, fn) => wrapTraced(fn, { name }), flush: () => logger.flush() }
    },
  },
  LangSmith: {
    packages: ["langsmith"],
    async setUp() {
      const { Client } = await load("langsmith")
      const { traceable } = await load("langsmith/traceable")
      const client = new Client()
      return {
        wrap: (name, fn) => traceable(fn, { name, client }),
        async flush() {
          // It queues a run's end in the background, and would then hold the batch for 250 ms.
          await setTimeout(1)
          await client.flush()
          await client.awaitPendingTraceBatches()
        },
      }
    },
  },
} satisfies Record<string, Entry>

export type LibraryName = keyof typeof LIBRARIES

export const PEERS = ["OpenTelemetry", "Langfuse", "Braintrust", "LangSmith"] as const
