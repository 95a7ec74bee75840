import assert from "node:assert/strict"
import { execFile } from "node:child_process"
import { mkdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { fileURLToPath } from "node:url"
import { API_PREFIX, type BitfabApi } from "@bitfab/api"
import type { Browser } from "playwright-core"
import { connectMcp } from "../harness/mcp"
import { median } from "../harness/suite"
import type { BenchServer } from "../server/server-process"
import { msUntilUsable, withPage } from "../web/browser"

const ROUNDS = 3
const PACKAGES = { bitfab: "apps/server", "bitfab-replay": "packages/sdk" }

async function msOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}

export async function until(isDone: () => Promise<unknown>): Promise<void> {
  const deadline = Date.now() + 60_000
  while (!(await isDone())) {
    assert(Date.now() < deadline, "The server's background work did not end within a minute.")
    await setTimeout(20)
  }
}

/** One part of the suite at one scale. Whatever it times must throw if it did not do its work. */
export class Trial {
  readonly figures = new Map<string, number>()
  readonly api: BitfabApi
  /** Where commands run. */
  readonly folder: string

  constructor(
    readonly server: BenchServer,
    private readonly browser: Browser,
    readonly scale: number,
  ) {
    this.api = server.api
    this.folder = join(dirname(server.databaseFile), "app")
    mkdirSync(this.folder)
  }

  write(file: string, text: string): void {
    writeFileSync(join(this.folder, file), text)
  }

  /** Times work that changes something, and so runs once. */
  async once(job: string, work: () => Promise<unknown>): Promise<void> {
    this.figures.set(job, await msOf(work))
  }

  async read(job: string, work: () => Promise<unknown>): Promise<void> {
    await this.#repeat(job, () => msOf(work))
  }

  async page(job: string, path: string, selector: string, text?: string): Promise<void> {
    await this.#repeat(`${job}: web`, () =>
      withPage(this.browser, this.server.config, (page) =>
        msUntilUsable(page, path, [selector], text),
      ),
    )
  }

  /** Times an MCP tool, whose reply must hold `expected`. */
  async tool(
    job: string,
    name: string,
    input: Record<string, unknown>,
    expected: string,
    timing: "read" | "once" = "read",
  ): Promise<void> {
    const client = await connectMcp(this.api)
    await this[timing](`${job}: MCP`, async () => {
      const { content } = await client.callTool({ name, arguments: input })
      const reply = content.map((part) => ("text" in part ? part.text : "")).join()
      assert(reply.includes(expected), `${name} did not say "${expected}": ${reply.slice(0, 2000)}`)
    }).finally(() => client.close())
  }

  async exportedLines(): Promise<number> {
    const { serviceUrl, apiKey } = this.server.config
    const headers = { authorization: `Bearer ${apiKey}` }
    const { body } = await fetch(`${serviceUrl}${API_PREFIX}/export`, { headers })
    let lines = 0
    for await (const chunk of body ?? []) {
      const bytes = Buffer.from(chunk)
      for (let at = bytes.indexOf("\n"); at !== -1; at = bytes.indexOf("\n", at + 1)) lines++
    }
    return lines
  }

  /** Gives the JSON that the command printed, and its report. */
  command<Result>(
    program: keyof typeof PACKAGES,
    args: string[],
    exitCode = 0,
  ): Promise<{ result: Result; report: string }> {
    const bin = new URL(`../../../../${PACKAGES[program]}/dist/bin.js`, import.meta.url)
    const { serviceUrl, apiKey } = this.server.config
    const env = { PATH: process.env.PATH, BITFAB_SERVICE_URL: serviceUrl, BITFAB_API_KEY: apiKey }
    const options = { cwd: this.folder, env, maxBuffer: 256 << 20 }
    return new Promise((resolve, reject) =>
      execFile(process.execPath, [fileURLToPath(bin), ...args], options, (error, json, report) =>
        (error?.code ?? 0) === exitCode
          ? resolve({ result: JSON.parse(json), report })
          : reject(new Error(`${program} did not exit with ${exitCode}:\n${report.slice(-4000)}`)),
      ),
    )
  }

  async #repeat(job: string, measure: () => Promise<number>): Promise<void> {
    const times: number[] = []
    for (let round = 0; round < ROUNDS; round++) times.push(await measure())
    this.figures.set(job, median(times))
  }
}
