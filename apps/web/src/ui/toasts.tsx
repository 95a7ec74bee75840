import { Toast } from "@base-ui/react/toast"
import clsx from "clsx"
import { X } from "lucide-react"
import type { ReactNode } from "react"
import { describeError, statusOf } from "../api/errors"
import { Button } from "./button"
import { Notice } from "./notice"
import styles from "./toasts.module.css"

const manager = Toast.createToastManager()

function ToastList(): ReactNode {
  return Toast.useToastManager().toasts.map((toast) => (
    <Toast.Root
      key={toast.id}
      toast={toast}
      className={clsx("row", styles.toast)}
      aria-label={toast.type === "failure" ? "Failed" : "Done"}
    >
      <Toast.Description className="grow prose" render={<div />} />
      <Toast.Close
        render={<Button variant="quiet" icon={X} aria-label="Dismiss" />}
        aria-hidden={false}
      />
    </Toast.Root>
  ))
}

export function Toasts({ children }: { children: ReactNode }): ReactNode {
  return (
    <Toast.Provider toastManager={manager} limit={4} timeout={8000}>
      {children}
      <Toast.Viewport className={clsx("stack-sm", styles.viewport)}>
        <ToastList />
      </Toast.Viewport>
    </Toast.Provider>
  )
}

let lastConfirmation: string | undefined

/** Confirms something whose result is not on the page, in place of the last confirmation. */
export function toast(message: ReactNode): void {
  if (lastConfirmation) manager.close(lastConfirmation)
  lastConfirmation = manager.add({ description: message })
}

/** Reports a failure that no dialog is there to show. It stays until it is dismissed. */
export function showFailure(error: unknown, title = "That was not saved."): void {
  // The sign-in page takes over, and says so itself.
  if (statusOf(error) === 401) return
  const description = (
    <Notice tone="bad" role="alert" title={title}>
      {describeError(error)}
    </Notice>
  )
  manager.add({ type: "failure", description, timeout: 0 })
}
