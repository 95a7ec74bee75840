import { once } from "node:events"
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { dirname, join } from "node:path"
import { repositoryRoot, startEndpoint, startProgram } from "@bitfab/test-support"
import { expect } from "vitest"

/** A model that looks the order up, and then refunds it if its prompt allows that. */
export function startObedientModel() {
  return startEndpoint(({ model, messages }) => {
    const [{ content: prompt }, { content: ticket }] = messages
    const results = messages.filter(({ role }) => role === "tool")
    const maxDays = Number(prompt.match(/at most (\d+) days/)?.[1] ?? Infinity)
    const isDue = results.length === 1 && JSON.parse(results[0].content).daysOld <= maxDays
    const name = results.length === 0 ? "lookUpOrder" : isDue && "refund"
    const call = { name, arguments: JSON.stringify({ id: ticket.match(/A-\d/)[0] }) }
    const message = name
      ? {
          content: null,
          tool_calls: [{ id: crypto.randomUUID(), type: "function", function: call }],
        }
      : { content: results.length > 1 ? "It is refunded." : "It is too old to refund." }
    const usage = { prompt_tokens: 10, completion_tokens: 5 }
    return { model, usage, choices: [{ index: 0, message: { role: "assistant", ...message } }] }
  })
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address() as { port: number }
  await once(server.close(), "close")
  return port
}

function edit(file, diff) {
  const [before, after] = diff.split("\n").map((line) => line.slice(1))
  const text = readFileSync(file, "utf8")
  expect(text).toContain(before)
  writeFileSync(file, text.replace(before, after))
}

/**
 * Does what the guide says after its first step, in a project that has Bitfab installed. A block
 * that starts with a file's name is that file, and a text block must be in the last command's
 * output. Resolves to all of the output.
 */
export async function followGuide(cwd, given) {
  const guide = readFileSync(join(repositoryRoot, "docs/guide.md"), "utf8")
  const [, ...blocks] = guide.matchAll(/^```(\w+)\n([\s\S]*?)^```/gm)
  const committer = { NAME: "Guide", EMAIL: "guide@example.com" }
  const env = { ...given, PORT: await freePort(), NO_COLOR: "1" }
  for (const [key, value] of Object.entries(committer)) {
    Object.assign(env, { [`GIT_AUTHOR_${key}`]: value, [`GIT_COMMITTER_${key}`]: value })
  }
  const outputs = []
  for (const [, language, code] of blocks) {
    const file = code.match(/^(?:\/\/|#) (\S+\.\w+)\n/)?.[1]
    if (file) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true })
      writeFileSync(join(cwd, file), code)
    } else if (language === "diff") edit(join(cwd, "agent.mjs"), code)
    else if (language === "text") {
      for (const line of code.trim().split("\n")) expect(outputs.at(-1)).toContain(line)
    } else {
      const script = `exec 2>&1\n${code}status=$?; echo "DATASET_ID=$DATASET_ID"; exit $status`
      const { code: exit, stdout } = await startProgram("bash", ["-c", script], { cwd, env })
        .finished
      expect(exit, stdout).toBe(0)
      env.DATASET_ID = stdout.match(/^DATASET_ID=(.*)$/m)[1]
      outputs.push(stdout)
    }
  }
  return outputs.join("")
}
