import type { StoredTraceAssertion } from "@bitfab/api"
import { Button } from "../../ui/button"
import { toast } from "../../ui/toasts"
import { undo } from "./review-writes"

/** Confirms a decision or a filing, with a button that takes it back. */
export function offerUndo(message: string, assertions: StoredTraceAssertion[]): void {
  async function takeBack(): Promise<void> {
    if (await undo(assertions)) toast("Undone.")
  }
  toast(
    <div className="row">
      <span className="grow">{message}</span>
      <Button onClick={takeBack}>Undo</Button>
    </div>,
  )
}
