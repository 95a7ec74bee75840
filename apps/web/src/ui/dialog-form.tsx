import { Dialog as Base } from "@base-ui/react/dialog"
import { useMutation } from "@tanstack/react-query"
import clsx from "clsx"
import { type ReactNode, type SubmitEvent, useRef, useState } from "react"
import { describeError, isOutdated } from "../api/errors"
import { type FormValues, readValues } from "../lib/form-values"
import { Button } from "./button"
import styles from "./dialog.module.css"
import { FormDraft } from "./form-draft"
import { Notice } from "./notice"
import { showFailure } from "./toasts"

export interface DialogFormProps {
  submitLabel: string
  isDestructive?: boolean
  /** The present version of the record that the form is about. */
  version?: string
  /**
   * The dialog closes when this resolves, and shows the error when it rejects. `expectedVersion`
   * is the version that the fields were filled from, which a refresh since then has not changed.
   */
  onSubmit: (values: FormValues, expectedVersion: string | undefined) => Promise<unknown>
  onDone: () => void
  children?: ReactNode
}

/** After a refusal as outdated, its fields are filled again, but for those that were changed. */
export function DialogForm(props: DialogFormProps): ReactNode {
  const { submitLabel, isDestructive, version, onSubmit, onDone, children } = props
  const form = useRef<HTMLFormElement>(null)
  const [draft] = useState(() => new Map<string, unknown>())
  const [filledFrom, setFilledFrom] = useState<{ version: string | undefined } | null>(null)
  if (!filledFrom) setFilledFrom({ version })

  const submission = useMutation({
    mutationFn: (values: FormValues) => onSubmit(values, filledFrom?.version),
    onSuccess: onDone,
    async onError(error): Promise<void> {
      // The refresh that follows a refusal is drawn first, and may take this dialog away.
      await new Promise((resolve) => setTimeout(resolve))
      if (!form.current) showFailure(error)
      else if (isOutdated(error)) setFilledFrom(null)
    },
  })

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault()
    if (!submission.isPending)
      submission.mutate(readValues(new FormData(event.currentTarget), draft))
  }

  return (
    <form ref={form} className="stack" onSubmit={submit}>
      <FormDraft key={filledFrom?.version} value={draft}>
        {children}
      </FormDraft>
      {submission.error && (
        <Notice tone="bad" role="alert">
          {describeError(submission.error, form.current)}
        </Notice>
      )}
      <div className={clsx("row", styles.actions)}>
        <Base.Close render={<Button />}>Cancel</Base.Close>
        <Button
          type="submit"
          variant={isDestructive ? "danger" : "primary"}
          disabled={submission.isPending}
        >
          {submitLabel}
        </Button>
      </div>
    </form>
  )
}
