import { manyLines, oneLine } from "./text"
import type { JunitCase } from "./types"

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" }

const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (char) => ENTITIES[char] ?? "")

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escapeXml(oneLine(String(value), 500))}"`)
    .join(" ")
}

const element = (opening: string, name: string, text: string): string =>
  `<${opening}>${escapeXml(manyLines(text))}</${name}>`

const systemOut = (text: string): string => element("system-out", "system-out", text)

function problemElement({
  kind,
  message,
  body = message,
}: NonNullable<JunitCase["problem"]>): string {
  return element(`${kind} ${attributes({ message })}`, kind, body)
}

function testcase({ group, name, seconds = 0, output, problem }: JunitCase): string {
  const opening = `    <testcase ${attributes({ classname: group, name, time: seconds })}`
  const children = [problem && problemElement(problem), output && systemOut(output)].filter(Boolean)
  if (children.length === 0) return `${opening}/>`
  return `${opening}>\n      ${children.join("\n      ")}\n    </testcase>`
}

export function toJunit(pipeline: string, cases: JunitCase[], summary?: string): string {
  const countOf = (kind: string): number =>
    cases.filter((each) => each.problem?.kind === kind).length
  const totals = { tests: cases.length, failures: countOf("failure"), errors: countOf("error") }
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${attributes({ name: "bitfab-replay", ...totals })}>`,
    `  <testsuite ${attributes({ name: pipeline, ...totals, skipped: countOf("skipped") })}>`,
    ...cases.map(testcase),
    ...(summary ? [`    ${systemOut(summary)}`] : []),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n")
}
