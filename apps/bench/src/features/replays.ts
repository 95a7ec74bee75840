import assert from "node:assert/strict"
import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import type { ReplayItem, ReplayResult } from "@bitfab/sdk"
import { App } from "./app"
import type { Trial } from "./trial"

/** One item that makes 300 calls, each of which needs one part of the seal. */
export async function timeSeal(trial: Trial): Promise<void> {
  const app = new App(trial)
  const calls = 300 * trial.scale
  const shop = createServer((_, response) => response.end('{"ok":true}'))
  await once(shop.listen(0, "127.0.0.1"), "listening")
  const shopUrl = `http://127.0.0.1:${(shop.address() as AddressInfo).port}`

  async function time(
    job: string,
    key: string,
    isRight: (item: ReplayItem) => boolean,
  ): Promise<void> {
    await app.record(key, [calls], shopUrl)
    const verify = async ({ items: [item], experimentId }: ReplayResult): Promise<void> => {
      assert(item && isRight(item), `${job} gave ${JSON.stringify(item).slice(0, 2000)}`)
      if (item.errorKind !== "miss") return
      const gate = await trial.api.experiments.getGateSummary(experimentId ?? "", {
        timeoutMs: 60_000,
      })
      assert.equal(gate.regressed.items.length, 1)
    }
    await trial.once(`${job}: SDK`, async () =>
      verify(await app.replay(key, { reuseModels: true })),
    )
    await trial.once(`${job}: command`, async () =>
      verify((await app.command(key, ["--reuse-models"])).result),
    )
  }
  const isAllMocked = ({ fidelity }: ReplayItem): boolean =>
    fidelity?.level === "exact" && fidelity.mocked === calls

  try {
    await time(
      "300 requests past the guard",
      "guard",
      ({ result, fidelity }) => result === calls && fidelity?.level === "live",
    )
    await time(
      "30,000 readings of the clock",
      "clock",
      ({ result, originalOutput }) => Math.abs(Number(result) - Number(originalOutput)) < 20,
    )
    await time("300 writes with fresh values", "fresh", isAllMocked)
    await time("300 requests through wrapFetch", "fetch", isAllMocked)
    await time(
      "150 new reads and 150 stand-ins",
      "effects",
      ({ fidelity }) => fidelity.level === "assumed" && fidelity.live === calls / 2,
    )
    await time("300 reused model replies", "models", isAllMocked)
    const check = { kind: "notCalled", span: "refund", with: { cents: 0 } } as const
    await trial.api.graders.save({ traceFunctionKey: "miss", name: "No empty refund", check })
    await time("Scoring 300 calls up to a miss", "miss", ({ errorKind }) => errorKind === "miss")
  } finally {
    shop.close().closeAllConnections()
  }
}

export async function timeConversations(trial: Trial): Promise<void> {
  const app = new App(trial)
  const turns = Array.from({ length: 20 * trial.scale }, (_, turn) => turn)
  await app.record("chat", turns)
  // A turn's output is the length of its history, so it is the same only if the earlier turns ran.
  const verify = ({ items }: ReplayResult): void =>
    assert.equal(items.filter(({ sameOutput }) => sameOutput).length, turns.length)
  await trial.once("A conversation of 20 turns: SDK", async () =>
    verify(await app.replay("chat", { conversations: true })),
  )
  await trial.once("A conversation of 20 turns: command", async () =>
    verify((await app.command("chat", ["--conversations"])).result),
  )
}
