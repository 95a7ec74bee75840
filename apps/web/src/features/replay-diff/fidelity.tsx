import type { Fidelity } from "@bitfab/api"
import {
  AFTER_WRITE,
  describeRepeatedModelCalls,
  groupsOf,
  groupUnrecorded,
  LEVEL_MEANINGS,
} from "@bitfab/api/internal"
import type { ReactNode } from "react"
import { formatCount, plural } from "../../lib/format"
import { Disclosure } from "../../ui/disclosure"
import { Facts } from "../../ui/facts"
import { Notice } from "../../ui/notice"
import { Card, Section } from "../../ui/page"
import { JsonTree } from "../../values/json/json-tree"
import { LongText } from "../../values/long-text"
import { MissedCalls } from "../experiment/missed-calls"
import type { Attempt } from "./attempt"

/** How an attempt ended early: at a call with no recording, or with an error. */
export function Mishap({ attempt }: { attempt: Attempt }): ReactNode {
  const { fidelity, error, errorKind } = attempt
  if (fidelity?.misses.length) return <MissedCalls misses={fidelity.misses} />
  if (errorKind === "earlier-turn") return error && <Notice tone="warn">{error}</Notice>
  return (
    error && (
      <Notice tone="bad" title={errorKind === "replay" ? "Could not be run." : "The replay threw."}>
        <LongText text={error} />
      </Notice>
    )
  )
}

function byTool(calls: Fidelity["unused"]): string {
  return groupsOf(calls, ({ name }) => name)
    .map((group) => `${group[0].name}, ${plural(group.length, "call")}`)
    .join("\n")
}

function unrecordedLines({ unrecorded = [] }: Fidelity): string {
  const lines = groupUnrecorded(unrecorded).map((group) => {
    const [{ name, at, afterWrite }] = group
    const line = `${name}${at ? ` at ${at}` : ""}, ${plural(group.length, "call")}`
    return afterWrite ? `${line}. ${AFTER_WRITE}` : line
  })
  return lines.join("\n")
}

export function FidelitySection({ fidelity }: { fidelity: Fidelity }): ReactNode {
  const { level, mocked, live, misses, unused, masked, newActions = [] } = fidelity
  const facts = {
    Level: level && `${level}. ${LEVEL_MEANINGS[level]}`,
    "New actions": byTool(newActions),
    "Dropped actions": byTool(unused.filter(({ isAction }) => isAction)),
    "Went out unrecorded": unrecordedLines(fidelity),
    "Answered from the recording": plural(mocked, "call"),
    "Run live": plural(live, "call"),
    "With no recording": plural(misses.length, "call"),
    "Recorded, not made again": plural(unused.length, "call"),
    "Replayed as their mask": masked.join(", "),
    "Model calls": describeRepeatedModelCalls(fidelity.repeatedModelCalls ?? 0),
  }
  const calls = { missed: misses.map(({ name, input }) => ({ name, input })), newActions, unused }
  const callCount = Object.values(calls).flat().length
  return (
    <Section title="Fidelity">
      <Card padded>
        <Facts layout="list" facts={facts} />
        {callCount > 0 && (
          <Disclosure summary={`Missed, new and unused calls (${formatCount(callCount)})`}>
            <JsonTree value={calls} />
          </Disclosure>
        )}
      </Card>
    </Section>
  )
}
