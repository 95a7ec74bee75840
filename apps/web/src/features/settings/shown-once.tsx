import type { ReactNode } from "react"
import { CodeBlock } from "../../ui/code-block"
import { Notice } from "../../ui/notice"

interface ShownOnceProps {
  what: string
  title: string
  secret: string
  children?: ReactNode
}

/** A key or a link, of which the server keeps only a hash. */
export function ShownOnce({ what, title, secret, children }: ShownOnceProps): ReactNode {
  return (
    <>
      <Notice tone="good" role="status" title={title}>
        It is not shown again. {children}
      </Notice>
      <CodeBlock what={what} code={secret} />
    </>
  )
}
