import { type CallOutcome, fieldAt, listAt } from "@bitfab/core/integration"
import { load } from "./load"

/** LangGraph throws to pause a run, or to hand control to a parent graph. */
export function isControlFlow(error: unknown): boolean {
  return fieldAt(error, "is_bubble_up") === true
}

/** A pause or a jump to the parent graph is recorded as an output, because it is not a failure. */
export function recordThrow(error: unknown): CallOutcome {
  if (!isControlFlow(error)) return { error }
  const interrupts = fieldAt(error, "interrupts")
  if (interrupts) return { output: { __interrupt__: interrupts } }
  return { output: fieldAt(error, "command"), summary: true }
}

/** Pauses the graph as a recorded call did. It returns if that call did not pause. */
export async function repeatPause(recorded: unknown): Promise<void> {
  const [pause] = listAt(recorded, "__interrupt__")
  if (!pause || Object.keys(recorded as object).length > 1) return
  const { interrupt } = await load("@langchain/langgraph")
  // `interrupt` first returns the answer to each earlier pause of this call, and then throws.
  for (;;) interrupt(fieldAt(pause, "value"))
}
