import { ingestTraces, startEndpoint } from "@bitfab/test-support"
import { expect, it, onTestFinished } from "vitest"
import { prose, useProjects } from "../../test/command"

const newProject = useProjects()

const REGISTRY = `
import { createTracer } from "@bitfab/core"
const client = createTracer()
const span = (name, options, body = async () => "done") => client.withSpan("shop", { name, ...options }, body)
const stock = span("stock", { mockOnReplay: "read" })
const email = span("email", { mockOnReplay: { effect: "write", onMiss: () => "sent" } })
const refund = span("refund", { mockOnReplay: true })
const answer = span("answer", {}, async (order) => {
  if (order === 1) return [await email(order), await stock(order)]
  if (order === 2) return refund(order)
  return fetch(process.env.PAY_URL, { method: "POST" })
})
export default { shop: { client, fn: answer } }
`

it("says what changed with no assertion at all: levels, actions, live reads and blocked calls", async () => {
  const project = await newProject()
  const payments = await startEndpoint(() => ({}))
  onTestFinished(payments.close)
  await ingestTraces(
    project,
    [1, 2, 3].map((order) => ({ key: "shop", rootName: "answer", input: [order] })),
  )
  project.install("core")
  project.write({ "registry.mjs": REGISTRY })
  const flags = ["--registry", "registry.mjs", "shop", "--markdown", "report.md"]
  const summary = prose((await project.run(flags, { PAY_URL: `${payments.url}/pay` })).stderr)

  expect(summary).toContain("Levels: 1 assumed, 2 diverged")
  expect(summary).toMatch(/New and dropped actions\n(.*\n)*? +"email": 1 new, in 1 trace/)
  expect(summary).toMatch(
    /Unrecorded calls.*\n +"stock", 1 call\n(.*\n)? +note +It came after a mocked write/,
  )
  expect(summary).toMatch(/why +POST \S+ at registry.mjs:\d+.* was blocked.*--allow/)
  const block = '// For "refund":\nmockOnReplay: { effect: "write", onMiss: () => ({ ok: true }) }'
  expect(summary.replace(/^ +/gm, "")).toContain(
    `paste:\n${block}\nA call marked "write" never runs`,
  )
  expect(project.read("report.md")).toContain(`\`\`\`ts\n${block}\n\`\`\``)
  expect(summary).not.toContain('"live"')
})
