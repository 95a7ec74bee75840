import {
  type FakeJudge,
  startFakeJudge,
  startTestServer,
  type TestAccount,
  type TestServer,
} from "@bitfab/test-support"
import { afterAll, beforeEach } from "vitest"
import type { ServerOptions } from "../src/app/start-server"

/** One server for the file. `account` becomes a new, empty organization before each test. */
export async function serveFreshAccounts(
  options: Partial<ServerOptions> = {},
): Promise<{ server: TestServer; account: TestAccount }> {
  const server = await startTestServer(options)
  const account = await server.newAccount()
  beforeEach(async () => {
    Object.assign(account, await server.newAccount())
  })
  afterAll(() => server.close())
  return { server, account }
}

/** One scripted judge for the file, which passes everything again at the start of each test. */
export async function serveFreshJudge(): Promise<FakeJudge> {
  const judge = await startFakeJudge()
  beforeEach(() => {
    judge.requests.length = 0
    judge.reply = () => undefined
  })
  afterAll(() => judge.close())
  return judge
}
