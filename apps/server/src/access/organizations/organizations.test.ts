import { BitfabApi } from "@bitfab/api"
import { startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const server = await startTestServer()
afterAll(() => server.close())

test("a key works until it is revoked, and only its hash is stored", async () => {
  const { key, secret } = await server.api.http.request("POST /apiKeys", { name: "ci" })
  const api = new BitfabApi({ ...server.config, apiKey: secret })
  expect(await api.organizationMembers.list()).toMatchObject([{ fullName: "Owner" }])
  const stored = await server.services.db.selectFrom("apiKeys").selectAll().execute()
  expect(JSON.stringify(stored)).not.toContain(secret)

  await server.api.http.request("DELETE /apiKeys/:keyId", { keyId: key.id })
  await expect(api.organizationMembers.list()).rejects.toMatchObject({ status: 401 })
})

test("members are listed by name, and an address is taken once in any case", async () => {
  const { api } = await server.newAccount()
  await api.http.request("POST /organizationMembers", { email: "z@example.com", fullName: "Alpha" })
  await expect(
    api.http.request("POST /organizationMembers", { email: "Z@example.com" }),
  ).rejects.toThrow("already a member")
  const members = await api.organizationMembers.list()
  expect(members.map((member) => member.fullName)).toEqual(["Alpha", "Owner"])
})
