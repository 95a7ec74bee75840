import { Dialog as Base } from "@base-ui/react/dialog"
import { useMutation } from "@tanstack/react-query"
import clsx from "clsx"
import {
  Fragment,
  type ReactNode,
  type SubmitEvent,
  type SyntheticEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react"
import { describeError, isOutdated } from "../api/errors"
import { type FormValues, readValues } from "../lib/form-values"
import { Button } from "./button"
import styles from "./dialog.module.css"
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

function isTextControl(control: unknown): control is HTMLInputElement | HTMLTextAreaElement {
  if (control instanceof HTMLInputElement) return !["checkbox", "radio"].includes(control.type)
  return control instanceof HTMLTextAreaElement
}

/** After a refusal as outdated, its fields are filled again, but for the text that was typed. */
export function DialogForm(props: DialogFormProps): ReactNode {
  const { submitLabel, isDestructive, version, onSubmit, onDone, children } = props
  const form = useRef<HTMLFormElement>(null)
  const typed = useRef(new Map<string, string>())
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

  useLayoutEffect(() => {
    if (!filledFrom) return
    for (const [name, text] of typed.current) {
      const control = form.current?.elements.namedItem(name)
      if (isTextControl(control)) control.value = text
    }
  }, [filledFrom])

  function noteTyping({ target }: SyntheticEvent): void {
    if (isTextControl(target)) typed.current.set(target.name, target.value)
  }

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault()
    if (!submission.isPending)
      submission.mutate(readValues(new FormData(event.currentTarget), typed.current))
  }

  return (
    <form ref={form} className="stack" onSubmit={submit} onInput={noteTyping}>
      <Fragment key={filledFrom?.version}>{children}</Fragment>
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
