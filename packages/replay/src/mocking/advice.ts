import type { InterceptedCall } from "@bitfab/core"
import { recordedSpan, toPolicy } from "@bitfab/core/integration"
import type { FidelityMiss } from "../types/results"

export interface Advice extends Pick<FidelityMiss, "option" | "toolEntry"> {
  /** Whole sentences, which hold the option. */
  text: string
}

const STAND_IN = "onMiss: () => ({ ok: true })"

export function quoted(names: Iterable<string>): string {
  return `[${[...names].map((name) => JSON.stringify(name)).join(", ")}]`
}

export function isFetch({ span }: InterceptedCall): boolean {
  return span !== undefined && recordedSpan(span)?.definition.instrumentation === "fetch"
}

/** A setting, written as it must be in the place where this call is configured. */
export function placed(call: InterceptedCall, setting: string): Omit<Advice, "text"> {
  if (isFetch(call)) return { option: `wrapFetch(fetch, ${setting})` }
  if (!call.tool) return { option: `mockOnReplay: ${setting}` }
  const toolEntry = `${JSON.stringify(call.name)}: ${setting}`
  return { option: `mockToolsOnReplay: { ${toolEntry} }`, toolEntry }
}

function adviseOnModel(call: InterceptedCall): Advice {
  const lead = "A changed request needs a new reply. To send only such requests to the model,"
  if (call.modelRequest) {
    const option = "reuseModels: true"
    return { option, text: `${lead} replay with\n  ${option} (--reuse-models)` }
  }
  const option = 'mockOnReplay: "read"'
  return { option, text: `${lead} mark it with\n  ${option}` }
}

function adviseOnRequest(): Advice {
  const option = "wrapFetch(fetch, { onMiss: () => Response.json({ ok: true }) })"
  const text = `A write is never sent. Give it a stand-in response, with\n  ${option}\nIf the request only reads, say so with wrapFetch's effect option instead.`
  return { option, text }
}

/** Asks for the call's effect. What it offers to paste is a write, which a replay never runs. */
export function adviseEffect(call: InterceptedCall): Advice {
  if (call.type === "llm" || call.modelRequest) return adviseOnModel(call)
  if (isFetch(call)) return adviseOnRequest()
  const { effect, ignore = [], matchOn } = toPolicy(call.mockOnReplay)
  const fields = [
    ...(ignore.length > 0 ? [`ignore: ${quoted([ignore].flat())}`] : []),
    ...(call.tool?.standIn ? [] : [STAND_IN]),
  ]
  const setting = placed(
    call,
    fields.length > 0 ? `{ effect: "write", ${fields.join(", ")} }` : '"write"',
  )
  const lead =
    effect === "write"
      ? "A write never runs. Give it a stand-in result, with"
      : "Say what it does. A write never runs, and gets a stand-in result, with"
  const others =
    effect === "write"
      ? ""
      : '\nIf it only reads, mark it "read" instead. If it only computes, mark it "pure".'
  const beside = matchOn ? " beside its matchOn" : ""
  return { ...setting, text: `${lead}\n  ${setting.option}${beside}${others}` }
}
