import {
  ChildProcess,
  exec,
  execFile,
  execFileSync,
  execSync,
  fork,
  spawn,
  spawnSync,
} from "node:child_process"
import dgram from "node:dgram"
import { hasSubscribers } from "node:diagnostics_channel"
import { once } from "node:events"
import { existsSync, writeFileSync } from "node:fs"
import http from "node:http"
import Module from "node:module"
import net from "node:net"
import { join } from "node:path"
import { promisify } from "node:util"
import { MODEL_PROCESS_VARIABLE } from "@bitfab/core/integration"
import { runNode, temporaryFolder } from "@bitfab/test-support"
import { stop, transform } from "esbuild"
import { expect, onTestFinished, test } from "vitest"
import { BLOCKED, guard, newItem } from "./guarded"

function scratch() {
  const { path, remove } = temporaryFolder()
  onTestFinished(remove)
  return path
}

const ended = (child: ChildProcess) => once(child, "close")
const starts: [string, string, (file: string) => unknown][] = [
  ["spawn", "touch", (file) => ended(spawn("touch", [file]))],
  ["spawn in a shell", "touch", (file) => ended(spawn(`touch ${file}`, { shell: true }))],
  ["exec", "touch", (file) => promisify(exec)(`touch ${file}`)],
  ["exec with a variable", "sh", (file) => promisify(exec)(`TOKEN=secret touch ${file}`)],
  ["execFile", "touch", (file) => promisify(execFile)("touch", [file])],
  [
    "fork",
    "node",
    (file) => {
      writeFileSync(`${file}.cjs`, `require("fs").writeFileSync(${JSON.stringify(file)}, "")`)
      return ended(fork(`${file}.cjs`, { execArgv: [] }))
    },
  ],
  ["execSync", "touch", (file) => execSync(`touch ${file}`)],
  ["execFileSync", "touch", (file) => execFileSync("touch", [file])],
  [
    "spawnSync",
    "touch",
    (file) => {
      const { error } = spawnSync("touch", [file])
      return error && Promise.reject(error)
    },
  ],
]

test.each(starts)("%s is blocked, unless a call above it may run", async (_, name, start) => {
  const file = join(scratch(), "made")
  const item = newItem()
  guard()
  await expect(item.run(async () => start(file), "model")).rejects.toThrow(BLOCKED)
  expect(existsSync(file)).toBe(false)
  expect(item.blocked).toMatchObject([
    { kind: "process", name, at: expect.stringMatching(/processes\.test\.ts:\d+$/) },
  ])
  await item.run(() => start(file), "all")
  expect(existsSync(file)).toBe(true)
  expect(item.passed).toEqual([`allowed ${name}`])
})

test("a blocked child can be written to, killed and ignored", async () => {
  const item = newItem()
  guard()
  await item.run(() => {
    const child = spawn("cat")
    child.stdin.on("error", () => {}).end("a")
    expect(child.kill()).toBe(false)
    return new Promise((resolve) => child.on("close", resolve))
  })
  expect(item.blocked).toHaveLength(1)
})

test("a process that the app started earlier gets no message, but Claude's executable does", async () => {
  const item = newItem()
  guard()
  const env = { ...process.env, [MODEL_PROCESS_VARIABLE]: "1" }
  const [server, claude] = [spawn("cat"), item.run(() => spawn("cat", { env }))]
  const heard = { server: "", claude: "" }
  server.stdout.on("data", (data) => (heard.server += data))
  claude.stdout.on("data", (data) => (heard.claude += data))
  item.run(() => [server.stdin.end("refund"), claude.stdin.end("prompt")])
  await Promise.all([ended(server), ended(claude)])
  expect(heard).toEqual({ server: "", claude: "prompt" })
  expect(item.blocked).toMatchObject([{ kind: "process", name: "cat" }])
  expect(item.passed).toEqual(["model cat"])
})

test("esbuild may start its process and compile", async () => {
  const item = newItem()
  guard()
  onTestFinished(stop)
  const { code } = await item.run(() => transform("let a: number", { loader: "ts" }))
  expect([code, item.blocked, item.passed]).toEqual(["let a;\n", [], []])
})

test("a process that is all one item can print, message its parent and import TypeScript", async () => {
  const folder = scratch()
  writeFileSync(join(folder, "lazy.mts"), `export const word: string = "esm" // ${folder}`)
  writeFileSync(join(folder, "lazy.cts"), `export const word: string = "cjs" // ${folder}`)
  writeFileSync(
    join(folder, "main.mts"),
    `import { createRequire } from "node:module"
    import { guardNetwork } from ${JSON.stringify(join(import.meta.dirname, "../../src/network/index.ts"))}
    const blocked = (traffic) => { process.exitCode = 1; return new Error(traffic.name) }
    const rules = { allow: [], serviceUrl: "http://bitfab.test", permission() {}, passed() {}, blocked }
    guardNetwork(() => rules)
    console.log((await import("./lazy.mts")).word)
    console.error(createRequire(import.meta.url)("./lazy.cts").word)
    process.send("done", () => process.disconnect())`,
  )
  const finished = await runNode([join(folder, "main.mts")], {
    stdio: ["pipe", "pipe", "pipe", "ipc"],
  })
  expect(finished).toMatchObject({
    code: 0,
    stdout: "esm\n",
    stderr: expect.stringContaining("cjs\n"),
  })
})

test("nothing stays patched after the last release", () => {
  const classes = [net.Socket, dgram.Socket, http.Agent, http.ClientRequest, ChildProcess, Module]
  const look = () => [
    ...classes.map(({ prototype }) => Object.entries(Object.getOwnPropertyDescriptors(prototype))),
    hasSubscribers("undici:request:create"),
  ]
  const before = look()
  const [first, second] = [guard(), guard()]
  first()
  first()
  expect(() => newItem().run(() => execSync("true"))).toThrow(BLOCKED)
  second()
  expect(look()).toEqual(before)
  expect(String(newItem().run(() => execSync("echo ran")))).toBe("ran\n")
})
