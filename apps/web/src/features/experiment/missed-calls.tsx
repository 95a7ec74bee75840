import type { Fidelity } from "@bitfab/api"
import { blockToPaste, groupMisses, whyMissed } from "@bitfab/api/internal"
import type { ReactNode } from "react"
import { plural } from "../../lib/format"
import { CodeBlock } from "../../ui/code-block"
import { Card, Section } from "../../ui/page"
import { LongText } from "../../values/long-text"

interface MissedCallsProps {
  misses: Fidelity["misses"]
  note?: string
}

/** Misses by tool, then the one block that answers them. */
export function MissedCalls({ misses, note }: MissedCallsProps): ReactNode {
  if (misses.length === 0) return null
  const paste = blockToPaste(misses)
  return (
    <Section title="Missed calls, which were blocked" note={note}>
      <Card padded>
        {groupMisses(misses).map(([miss, ...rest]) => (
          <p key={`${miss.name} ${miss.message}`} className="prose">
            <strong>{miss.name}</strong>, {plural(rest.length + 1, "call")}:{" "}
            <span className="muted">
              <LongText text={whyMissed(miss)} />
            </span>
          </p>
        ))}
        {paste && <CodeBlock what="the options" code={paste.lines.join("\n")} />}
        {paste?.advice && <p>{paste.advice}</p>}
      </Card>
    </Section>
  )
}
