import { getContext } from "../capture/context"
import { checkMockSetting } from "../capture/mock-policy"
import type { Span } from "../capture/span"
import { imitate } from "../capture/wrap"
import { BitfabError } from "../errors/bitfab-error"
import { errorMessage } from "../errors/error-message"
import { recordedSpan } from "../integration/open-call"
import { warnOnce } from "../runtime/warn"
import { withoutDiscovery } from "../subtree/frame"
import type { MockPolicy, UserFunction } from "../types/span"
import type { Tracer } from "../types/tracer"
import { type DescribedRequest, describeRequest, endpointPath, urlOf } from "./describe-request"
import { FetchCall } from "./fetch-call"
import type { FetchEffect, FetchRequest, WrapFetchOptions } from "./options"

type FetchArguments = [input: unknown, init?: RequestInit]

const isEffect = (value: unknown): value is FetchEffect => value === "read" || value === "write"
const isHeaderName = (value: unknown): boolean =>
  typeof value === "string" && /^[\w-]+$/.test(value)

function checkOptions({ effect, matchHeaders = [], name: _, ...policy }: WrapFetchOptions): void {
  if (effect !== undefined && !isEffect(effect) && typeof effect !== "function") {
    throw new BitfabError('wrapFetch needs effect to be "read", "write" or a function.')
  }
  if (!Array.isArray(matchHeaders) || !matchHeaders.every(isHeaderName)) {
    throw new BitfabError("wrapFetch needs matchHeaders to be an array of header names.")
  }
  checkMockSetting({ ...policy, effect: "write" }, "wrapFetch")
}

function effectOf(request: FetchRequest, { effect }: WrapFetchOptions): FetchEffect {
  try {
    const chosen = typeof effect === "function" ? withoutDiscovery(() => effect(request)) : effect
    if (isEffect(chosen)) return chosen
  } catch (error) {
    warnOnce("fetch-effect", `The effect function of wrapFetch threw: ${errorMessage(error)}`)
    return "write"
  }
  return request.method === "GET" || request.method === "HEAD" ? "read" : "write"
}

/** A tool that a model's call runs makes requests of its own, so the search ends at one. */
function isBeneathModel(nearest: Span | undefined): boolean {
  for (let span = nearest; span && !span.ended; span = span.parent) {
    const { type, isMarked, traits } = span.definition
    if (type === "llm") return true
    if (isMarked || traits.tool) return false
  }
  return false
}

/** Nothing for a request that is left alone. Arguments that cannot be read are `fetch`'s to refuse. */
function describeIfRecorded(
  tracer: Tracer,
  args: FetchArguments,
  options: WrapFetchOptions,
): (DescribedRequest & { url: URL }) | undefined {
  const context = getContext(true)
  if (!context || isBeneathModel(context.span)) return undefined
  try {
    const url = urlOf(args[0])
    // The wrapper may have been made the global `fetch`, which Bitfab's own clients use.
    const isOurs = url.href.startsWith(`${tracer.connection.serviceUrl}/api/sdk/`)
    if (isOurs || !url.protocol.startsWith("http")) return undefined
    url.hash = ""
    return { url, ...describeRequest(url, args, options.matchHeaders) }
  } catch {
    return undefined
  }
}

/** A span's name is not masked, so it is made from a masked URL. */
function spanName(tracer: Tracer, { method, url }: FetchRequest): string {
  const [masked] = tracer.codec.encode([url]).json as string[]
  const [, host = "", path = ""] = /^https?:\/\/([^/]*)(.*)/.exec(String(masked)) ?? []
  return `${method} ${host}${endpointPath(path)}`
}

export function wrapFetch<TFetch extends UserFunction<Promise<Response>>>(
  tracer: Tracer,
  fetch: TFetch,
  options: WrapFetchOptions = {},
): TFetch {
  if (typeof fetch !== "function") {
    throw new BitfabError("wrapFetch needs a function to wrap: wrapFetch(fetch, [options]).")
  }
  checkOptions(options)

  function tracedFetch(...args: FetchArguments): Promise<Response> {
    const send = (): Promise<Response> => fetch(...args)
    const described = describeIfRecorded(tracer, args, options)
    if (!described) return send()
    const { request, url, signal, bodyRead } = described
    const policy: MockPolicy = { ignore: options.ignore, matchOn: options.matchOn }
    const span = recordedSpan(
      tracer.startSpan(undefined, {
        name: options.name ?? spanName(tracer, request),
        type: "function",
        captureWhen: "nested",
        instrumentation: "fetch",
        input: [request],
        mockOnReplay: policy,
      }),
    )
    if (!span) return send()

    // The effect may depend on the body, which may be known only after the span has started.
    const settleEffect = (): void => {
      policy.effect = effectOf(request, options)
      if (policy.effect === "write") policy.onMiss = options.onMiss
      else span.setData("action", undefined)
    }
    if (!bodyRead) settleEffect()
    const whole = bodyRead?.then(() => {
      span.amend({ input: [request] })
      settleEffect()
    })
    // Only a replay waits for the body, since it needs it to find the recording.
    if (whole && span.trace.run?.options.interceptor) {
      return whole.then(() => new FetchCall(span, url.href, signal, undefined).run(send))
    }
    return new FetchCall(span, url.href, signal, whole).run(send)
  }
  return imitate(tracedFetch as UserFunction as TFetch, fetch)
}
