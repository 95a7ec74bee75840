import { type ReactNode, useMemo, useState } from "react"
import { toText } from "../lib/json"
import { Choices } from "../ui/choices"
import { CopyButton } from "../ui/copy-button"
import { Card, Section } from "../ui/page"
import { ConversationView } from "./conversation/conversation-view"
import { JsonTree } from "./json/json-tree"
import { LongText } from "./long-text"
import { conversationOf, type Origin, unwrapped } from "./origin"

const FORMS = [
  { value: false, label: "Readable" },
  { value: true, label: "JSON" },
]

interface FormChoicesProps {
  of: string
  isJson: boolean
  onChange: (isJson: boolean) => void
}

export function FormChoices({ of, isJson, onChange }: FormChoicesProps): ReactNode {
  return <Choices label={`Form of ${of}`} choices={FORMS} value={isJson} onChange={onChange} />
}

interface ValueSectionProps extends Origin {
  title: string
  value: unknown
}

function Readable({ value, side, isArguments }: Omit<ValueSectionProps, "title">): ReactNode {
  const conversation = useMemo(() => conversationOf(value, side), [value, side])
  const bare = useMemo(() => unwrapped(value, isArguments), [value, isArguments])
  if (conversation) {
    return (
      <Card>
        <ConversationView {...conversation} />
      </Card>
    )
  }
  return (
    <Card padded>
      {typeof bare === "string" && bare ? (
        <p className="prose">
          <LongText text={bare} />
        </p>
      ) : (
        <JsonTree value={bare} />
      )}
    </Card>
  )
}

/** A recorded value: as a conversation if it is one, as text, or as JSON. Always as plain text. */
export function ValueSection({ title, ...props }: ValueSectionProps): ReactNode {
  const [isJson, setJson] = useState(false)
  const actions = (
    <>
      <FormChoices of={title} isJson={isJson} onChange={setJson} />
      <CopyButton what={title} text={() => toText(props.value)} />
    </>
  )
  return (
    <Section title={title} actions={actions}>
      {isJson ? (
        <Card padded>
          <JsonTree value={props.value} />
        </Card>
      ) : (
        <Readable {...props} />
      )}
    </Section>
  )
}
