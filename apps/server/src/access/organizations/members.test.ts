import { accountAt, colleagueOf, ingestTrace } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { exportText, runImport, scratchFiles } from "../../../test/interchange"
import { approved, saveOne } from "../../../test/scoring"

const { server, account } = await serveFreshAccounts()
const file = scratchFiles()

/** Follows a link as a browser would. Gives a way to ask who that browser is. */
async function follow(link) {
  const body = JSON.stringify({ token: link.split("#token=")[1] })
  const { headers } = await fetch(`${server.url}/api/session`, { method: "POST", body })
  const cookie = headers.get("set-cookie")?.split(";")[0] ?? ""
  return async () => {
    const response = await fetch(`${server.url}/api/sdk/me`, { headers: { cookie } })
    return (await response.json()).member?.fullName
  }
}

test("a member's link signs in as them, once, until a newer one is made", async () => {
  const members = account.api.organizationMembers
  const { id } = await members.add({ email: "ann@example.com", fullName: "Ann" })
  const [replaced, link] = [await members.signInLink(id), await members.signInLink(id)]
  expect(await (await follow(replaced))()).toBeUndefined()
  expect(await (await follow(link))()).toBe("Ann")
  expect(await (await follow(link))()).toBeUndefined()
})

test("revoking a key ends the links that it made, and the sessions that they opened", async () => {
  const { key, secret } = await account.api.http.request("POST /apiKeys", {})
  const leaked = accountAt(server.url, secret).api.organizationMembers
  const browser = await follow(await leaked.signInLink(key.owner.id))
  const unused = await leaked.signInLink(key.owner.id)
  expect(await browser()).toBe("Owner")
  await account.api.http.request("DELETE /apiKeys/:keyId", { keyId: key.id })
  expect(await browser()).toBeUndefined()
  expect(await (await follow(unused))()).toBeUndefined()
})

test("the owner gets a name and an address, but not a taken one, and stays", async () => {
  const members = account.api.organizationMembers
  const [{ id, version }] = await members.list()
  const { email } = await colleagueOf(account, "Ann")
  await expect(members.update(id, { email })).rejects.toThrow("already a member")
  await members.update(id, {
    fullName: "Omar",
    email: "Omar@example.com",
    expectedVersion: version,
  })
  expect((await account.api.http.request("GET /me", {})).member).toMatchObject({
    fullName: "Omar",
    email: "omar@example.com",
    isOwner: true,
  })
  const outdated = members.update(id, { fullName: "Other", expectedVersion: version })
  await expect(outdated).rejects.toMatchObject({ status: 409 })
  await expect(members.remove(id)).rejects.toThrow("owner cannot be removed")
})

test("a removed member loses every way in and their assignments, and keeps their credit", async () => {
  const members = account.api.organizationMembers
  const ann = await colleagueOf(account, "Ann")
  const { traceId } = await ingestTrace(account)
  await approved(ann, traceId, { assertion: "Is polite", assigneeEmail: ann.email })
  const browser = await follow(await members.signInLink(ann.memberId))
  const unused = await members.signInLink(ann.memberId)

  await members.remove(ann.memberId)
  expect(await members.list()).toMatchObject([{ isOwner: true }])
  expect((await account.api.traces.getAssertions(traceId)).assertions).toMatchObject([
    { approvedBy: { fullName: "Ann" }, assignee: null },
  ])
  const key = account.api.http.request("POST /apiKeys", { memberId: ann.memberId })
  await expect(key).rejects.toMatchObject({ status: 404 })
  await expect(members.signInLink(ann.memberId)).rejects.toMatchObject({ status: 404 })
  const assigned = saveOne(account, traceId, { assertion: "Is brief", assigneeEmail: ann.email })
  await expect(assigned).rejects.toThrow("not a member")

  expect(await members.add({ email: ann.email })).toMatchObject({
    id: ann.memberId,
    fullName: "Ann",
  })
  await expect(ann.api.organizationMembers.list()).rejects.toMatchObject({ status: 401 })
  expect(await browser()).toBeUndefined()
  expect(await (await follow(unused))()).toBeUndefined()
})

test("an export keeps the credit of a named owner, and of an overruled member", async () => {
  const [owner] = await account.api.organizationMembers.list()
  await account.api.organizationMembers.update(owner.id, {
    fullName: "Omar",
    email: "o@example.com",
  })
  const { traceId } = await ingestTrace(account)
  const id = await approved(await colleagueOf(account, "Ann"), traceId, { assertion: "Is polite" })
  await account.api.traces.reviewAssertions({ assertionIds: [id], approvalState: "rejected" })
  const { dataset } = await account.api.datasets.save({ traceFunctionKey: "agent", name: "All" })
  await account.api.datasets.addTraces(dataset.id, [traceId])

  const other = await server.newAccount()
  const { memberId } = await colleagueOf(other, "Ann")
  await runImport(other, [file(await exportText(account, dataset.id))])
  expect((await other.api.traces.getAssertions(traceId)).assertions).toMatchObject([
    { approvedBy: { fullName: "Omar" }, earlierDecisions: [{ by: { id: memberId } }] },
  ])
})
