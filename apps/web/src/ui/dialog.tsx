import { Dialog as Base } from "@base-ui/react/dialog"
import clsx from "clsx"
import { type ReactElement, type ReactNode, useState } from "react"
import styles from "./dialog.module.css"
import { DialogForm, type DialogFormProps } from "./dialog-form"

interface FormDialogProps extends Omit<DialogFormProps, "onDone"> {
  trigger: ReactElement
  title: string
  description?: string
}

/** A form behind a button. Its fields exist only while it is open, so each opening starts afresh. */
export function FormDialog({ trigger, title, description, ...form }: FormDialogProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <Base.Root open={isOpen} onOpenChange={setOpen} disablePointerDismissal>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Backdrop className={styles.backdrop} />
        <Base.Popup data-modal className={clsx("stack", styles.popup)}>
          <div className="stack-sm">
            <Base.Title className={clsx("prose", styles.title)}>{title}</Base.Title>
            {description && (
              <Base.Description className="muted prose">{description}</Base.Description>
            )}
          </div>
          <DialogForm {...form} onDone={() => setOpen(false)} />
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  )
}
