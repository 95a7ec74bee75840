import type { Conversation, Message, Part } from "@bitfab/core/model"
import clsx from "clsx"
import { CornerDownRight, type LucideIcon, Paperclip, Wrench } from "lucide-react"
import { type ReactNode, useState } from "react"
import { plural } from "../../lib/format"
import { positioned } from "../../lib/positioned"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { Disclosure } from "../../ui/disclosure"
import type { Tone } from "../../ui/tone"
import { JsonTree } from "../json/json-tree"
import { LongText } from "../long-text"
import styles from "./conversation-view.module.css"

/** An agent's history grows with every call, and what is new in it is at the end. */
const LATEST_MESSAGES = 3
const EARLIER_PAGE = 200
const ROLE_TONES = new Map<string, Tone>([
  ["user", "accent"],
  ["assistant", "good"],
  ["tool", "info"],
  ["tools", "info"],
  ["error", "bad"],
])

interface BoxProps {
  icon: LucideIcon
  name: string
  value: unknown
  isError?: boolean
}

function Box({ icon: Icon, name, value, isError }: BoxProps): ReactNode {
  return (
    <div className={clsx("stack-sm", styles.tool)}>
      <div className="row">
        <Icon className="muted" />
        <code className="truncate">
          <strong>{name}</strong>
        </code>
        {isError && <Badge label="Error" tone="bad" />}
      </div>
      {value !== undefined && <JsonTree value={value} openLines={12} />}
    </div>
  )
}

function PartView({ part, isSystem }: { part: Part; isSystem: boolean }): ReactNode {
  switch (part.kind) {
    case "text":
      return (
        <p className="prose">
          <LongText text={part.text} initialLength={isSystem ? 400 : undefined} />
        </p>
      )
    case "reasoning":
      return (
        <p className="prose muted">
          <strong>Reasoning </strong>
          <LongText text={part.text} initialLength={400} />
        </p>
      )
    case "toolCall":
      return <Box icon={Wrench} name={part.name} value={part.input} />
    case "toolResult": {
      const name = part.name ?? "result"
      return <Box icon={CornerDownRight} name={name} value={part.output} isError={part.isError} />
    }
    case "data":
      return <Box icon={Paperclip} name={part.label} value={part.value} />
  }
}

/** One line of a conversation: who speaks, and beside that what they say. */
export function Speech({ speaker, children }: { speaker: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.message}>
      <div className={styles.role} data-tone={ROLE_TONES.get(speaker) ?? "neutral"}>
        {speaker}
      </div>
      <div className={clsx("stack", styles.parts)}>{children}</div>
    </div>
  )
}

export function Messages({
  messages,
  from = 0,
}: {
  messages: Message[]
  from?: number
}): ReactNode {
  return positioned(messages)
    .slice(from)
    .map(([key, { role, parts }]) => (
      <Speech key={key} speaker={role}>
        {parts.length === 0 && <p className="muted">Empty</p>}
        {positioned(parts).map(([partKey, part]) => (
          <PartView key={partKey} part={part} isSystem={role === "system"} />
        ))}
      </Speech>
    ))
}

export function ConversationView({ messages, rest }: Conversation): ReactNode {
  const [limit, setLimit] = useState(LATEST_MESSAGES)
  const hidden = messages.length > limit + 2 ? messages.length - limit : 0
  const restNames = Object.keys(rest)
  return (
    <div className={styles.conversation}>
      {hidden > 0 && (
        <div className={styles.aside}>
          <Button variant="quiet" onClick={() => setLimit(limit + EARLIER_PAGE)}>
            Show {plural(Math.min(hidden, EARLIER_PAGE), "earlier message")}
          </Button>
        </div>
      )}
      <Messages messages={messages} from={hidden} />
      {restNames.length > 0 && (
        <div className={styles.aside}>
          <Disclosure summary={restNames.join(", ")}>
            <JsonTree value={rest} />
          </Disclosure>
        </div>
      )}
    </div>
  )
}
