import { randomUUID } from "node:crypto"
import { join } from "node:path"
import { BitfabApi } from "@bitfab/api"
import {
  createOrganization,
  type RunningServer,
  type ServerOptions,
  startServer,
} from "@bitfab/server"
import { temporaryFolder } from "./temporary-folder"
import { databaseUrlFor, dropDatabaseFor } from "./test-database"

export interface TestAccount {
  organizationId: string
  /** Pass to `createTracer`, `Bitfab` or `BitfabApi`. */
  config: { apiKey: string; serviceUrl: string }
  /** Pass to a child process. */
  env: { BITFAB_API_KEY: string; BITFAB_SERVICE_URL: string }
  api: BitfabApi
}

export interface TestServer extends RunningServer, TestAccount {
  /** A new, empty organization on the same server. */
  newAccount(): Promise<TestAccount>
}

export function accountAt(serviceUrl: string, apiKey: string): Omit<TestAccount, "organizationId"> {
  const config = { apiKey, serviceUrl }
  const env = { BITFAB_API_KEY: apiKey, BITFAB_SERVICE_URL: serviceUrl }
  return { config, env, api: new BitfabApi(config) }
}

/** The real server, in this process, on a free port and an empty database. */
export async function startTestServer(options: Partial<ServerOptions> = {}): Promise<TestServer> {
  const folder = temporaryFolder()
  const dataDir = join(folder.path, "data")
  const server = await startServer({
    port: 0,
    dataDir,
    databaseUrl: options.databaseUrl ?? (await databaseUrlFor(options.dataDir ?? dataDir)),
    env: {},
    ...options,
  })
  const account = accountAt(server.url, server.firstApiKey as string)
  const { organization } = await account.api.http.request("GET /me", {})
  return {
    ...server,
    ...account,
    organizationId: organization.id,
    async newAccount() {
      const created = await createOrganization(server.services.db, randomUUID())
      if (!created) throw new Error("A random organization name was taken.")
      return { ...accountAt(server.url, created.secret), organizationId: created.organization.id }
    },
    async close() {
      await server.close()
      await dropDatabaseFor(dataDir)
      folder.remove()
    },
  }
}

/** A new member of the account's organization, with a key of their own. */
export async function colleagueOf(
  { api, config }: Pick<TestAccount, "api" | "config">,
  fullName: string,
): Promise<Pick<TestAccount, "api" | "config"> & { memberId: string; email: string }> {
  const email = `${fullName.toLowerCase()}@example.com`
  const { id: memberId } = await api.organizationMembers.add({ email, fullName })
  const { secret } = await api.http.request("POST /apiKeys", { memberId })
  return { ...accountAt(config.serviceUrl, secret), memberId, email }
}
