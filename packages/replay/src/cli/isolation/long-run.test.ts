import { expect, test } from "vitest"
import { useProjects } from "../../../test/command"

const newProject = useProjects()

test("a long run goes to its item's process and back, and is stored as the original was", async () => {
  const project = await newProject()
  project.install("core")
  project.write({
    "app.mjs": `
      import { createTracer, getCurrentSpan } from "@bitfab/core"
      const client = createTracer()
      const model = client.withSpan("long", { name: "model", mockOnReplay: true }, async (messages) =>
        String(messages.length).padEnd(1000, " word"))
      const fn = client.withSpan("long", { name: "agent" }, async () => {
        const messages = [{ content: "Use ghp_abcdefghij0123456789 to sign in.".padEnd(300) }]
        while (messages.length < 40) messages.push({ content: await model(messages), at: new Date(0) })
        return messages
      })
      if (process.argv[2] === "record") await fn()
      export default { long: { client, fn } }`,
  })
  await project.run(["record"], {}, "app.mjs")
  const { stdout } = await project.run(["--registry", "app.mjs", "long"])
  const [item] = JSON.parse(stdout).items
  expect(item).toMatchObject({ error: null, sameOutput: true, fidelity: { mocked: 39 } })

  const traceIds = [item.originalTraceId, item.traceId]
  const valuesOf = async (traceId) => {
    const request = { traceIds: [traceId] }
    const { recordings } = await project.api.http.request("POST /traces/recordings", request)
    return recordings[0].spans.map(({ input, inputMeta, output }) => [input, inputMeta, output])
  }
  const [original, replayed] = await Promise.all(traceIds.map(valuesOf))
  expect(replayed).toEqual(original)
  expect(JSON.stringify(replayed)).toContain("Use ghp_<bitfab:redacted> to sign in.")
})
