import type { MissReason } from "@bitfab/api"
import type { InterceptedCall } from "@bitfab/core"
import { preview } from "../output/preview"
import type { FidelityCall, FidelityMiss } from "../types/results"
import { type Advice, adviseEffect } from "./advice"

export type MissExplanation = Omit<FidelityMiss, keyof FidelityCall | "spanId">

export function toCall({ name, input }: InterceptedCall): FidelityCall {
  return { name, input: preview(input.json) }
}

export function toMiss(call: InterceptedCall, why: MissExplanation): FidelityMiss {
  return { ...toCall(call), ...why, ...(call.span && { spanId: call.span.id }) }
}

export function explanation(
  call: InterceptedCall,
  reason: MissReason,
  cause: string,
  { text, ...setting }: Advice = adviseEffect(call),
): MissExplanation {
  return { reason, cause, message: `"${call.name}" was not run: ${cause}\n${text}`, ...setting }
}

export function explainFlawedRecording(call: InterceptedCall, flaw: string): MissExplanation {
  return explanation(call, "unusable-recording", `its recording ${flaw}.`)
}

export function explainOverrun(call: InterceptedCall): MissExplanation {
  const cause = "it was read further than the original was, so the rest was never recorded."
  const text = "Reseed the trace, or answer the call with an override."
  return explanation(call, "read-too-far", cause, { text })
}

export function explainUnanswerable(call: InterceptedCall, text: string): MissExplanation {
  const cause = "its handler only observes it, and cannot answer it from the recording."
  return explanation(call, "unanswerable", cause, { text })
}

export function explainMissingState(call: InterceptedCall, cause: string): MissExplanation {
  const setting = `mockToolsOnReplay: { ${JSON.stringify(call.name)}: false }`
  const text = `To use the real one, which the replay may then change, give the integration\n  ${setting}`
  return { reason: "missing-state", cause, message: `${cause}\n${text}` }
}

export function explainUnexecutedCase(call: InterceptedCall): MissExplanation {
  const cause = "this case was seeded without running, so it holds no recordings."
  const advice = adviseEffect(call)
  const text = `Seed it again with --run, which runs every call for real and records it. Or decide for this call alone. ${advice.text}`
  return explanation(call, "unexecuted-case", cause, { ...advice, text })
}

export function explainAsyncAnswer(call: InterceptedCall): MissExplanation {
  const cause = "it is synchronous, and an async override or onMiss would make it return a promise."
  const text =
    "Make that function synchronous, or use { match, value } so that it meets only async calls."
  return explanation(call, "async-answer", cause, { text })
}

export function explainOutsideItem(call: InterceptedCall): MissExplanation {
  const cause = "it was made outside any item, so no recording can answer it."
  const advice = adviseEffect(call)
  const text = `If a queue or a timer made it for an item, replay with bitfab-replay, which gives each item its own process. If the app makes it as it loads, decide for this call alone. ${advice.text}`
  return explanation(call, "outside-item", cause, { ...advice, text })
}

export function explainInThread(call: InterceptedCall): MissExplanation {
  const cause = "it was made in a worker thread, where no recording can answer it."
  const advice = adviseEffect(call)
  const text = `Mark the function that hands the work to the thread, and record the trace again. Or decide for this call alone. ${advice.text}`
  return explanation(call, "outside-item", cause, { ...advice, text })
}
