import type { LucideIcon } from "lucide-react"
import { type ComponentProps, type ReactNode, useRef } from "react"
import { useShortcut } from "../lib/use-shortcut"
import styles from "./button.module.css"

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "danger" | "quiet"
  icon?: LucideIcon
  /** A key that presses it from anywhere on the page. */
  shortcut?: string
  /** Takes every click. Others drop the second of a double click, which may land on the next record. */
  isRepeatable?: boolean
}

function Shortcut({ name }: { name: string }): ReactNode {
  const hint = useRef<HTMLSpanElement>(null)
  // A key that is held down must not approve a whole queue.
  useShortcut(name, ({ repeat }) => {
    if (!repeat && !hint.current?.closest("[inert]")) hint.current?.closest("button")?.click()
  })
  return (
    <span ref={hint} aria-hidden className="row">
      <Key>{name}</Key>
    </span>
  )
}

export function Button({
  variant,
  icon: Icon,
  shortcut,
  isRepeatable,
  ...props
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={styles.button}
      data-variant={variant}
      title={props["aria-label"]}
      aria-keyshortcuts={shortcut}
      {...props}
      onClick={(event) => (isRepeatable || event.detail < 2) && props.onClick?.(event)}
    >
      {Icon && <Icon />}
      {props.children}
      {shortcut && <Shortcut name={shortcut} />}
    </button>
  )
}

export function Key({ children }: { children: string }): ReactNode {
  return <kbd className={styles.key}>{children}</kbd>
}
