import type { CallDiff, TextWindow } from "@bitfab/api"
import { count, facts, firstOf, indented, lines, quote, quoteName, tally } from "./text"

const MOST_DIFFERENCES_SHOWN = 15

function showWindow(window: TextWindow | null | undefined): string {
  if (!window) return "none"
  return quote(`${window.offset > 0 ? "…" : ""}${window.text}${window.nextOffset ? "…" : ""}`)
}

function showField({ field, differsAt, original, replay }: CallDiff["fields"][number]): string {
  return lines(
    `${field} differs${original?.offset ? ` from character ${differsAt}` : ""}`,
    indented(`original: ${showWindow(original)}`, `replay:   ${showWindow(replay)}`),
  )
}

function showCall({ id, change, original, replay, fields }: CallDiff): string {
  const span = replay ?? original
  const title = `${change} ${quoteName(span?.name ?? null)}`
  if (original && replay) {
    const line = facts(title, `span ${original.id} → ${id}`, replay.mocked && "mocked")
    return lines(line, indented(...fields.map(showField)))
  }
  const input = fields.find(({ field }) => field === "input")
  const shown = showWindow(input?.replay ?? input?.original)
  return facts(title, `span ${id}`, span?.hasError && "threw", `input: ${shown}`)
}

/** Once a model's call differs, its later ones do too, and would crowd out the calls that matter. */
function showGroup(calls: CallDiff[]): string {
  const modelCalls = calls.filter(({ original, replay }) => (replay ?? original)?.type === "llm")
  const laterModelCalls = new Set(modelCalls.slice(1))
  const telling = calls.filter((call) => !laterModelCalls.has(call))
  return lines(
    firstOf(telling, MOST_DIFFERENCES_SHOWN, showCall, "get_traces on both traces"),
    laterModelCalls.size > 0 && `(and ${count(laterModelCalls.size, "later model call")})`,
  )
}

/** How the two roots differ, then the calls below them that were changed, dropped or added. */
export function showCallDiff(calls: CallDiff[]): string {
  const root = calls.find((call) => !call.parentSpanId)
  const having = (change: CallDiff["change"]): CallDiff[] =>
    calls.filter((call) => call !== root && call.change === change)
  const groups = (["changed", "dropped", "added"] as const).map((to) => [to, having(to)] as const)
  const counts = Object.fromEntries(groups.map(([change, group]) => [change, group.length]))
  return lines(
    ...(root?.fields.map(showField) ?? []),
    !root?.fields.some(({ field }) => field === "output") && "The output is the same.",
    `Calls: ${tally({ ...counts, "the same": having("same").length }) || "none"}`,
    indented(...groups.map(([, group]) => showGroup(group))),
  )
}
