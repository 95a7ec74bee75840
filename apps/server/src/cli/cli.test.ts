import { execFileSync } from "node:child_process"
import { existsSync, statSync } from "node:fs"
import { join } from "node:path"
import {
  accountAt,
  bins,
  runNode,
  startNode,
  temporaryFolder,
  waitForOutput,
} from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const folder = temporaryFolder()
const cwd = folder.path
execFileSync("git", ["init", "-q"], { cwd })
const bitfab = (...args) => runNode([bins.bitfab, ...args], { cwd })

const first = startNode([bins.bitfab, "serve", "--port", "0"], { cwd })
const [, key, url] = await waitForOutput(
  first,
  /BITFAB_API_KEY=(\S+)\n.*BITFAB_SERVICE_URL=(\S+)\n/,
)
const me = (apiKey) => accountAt(url, apiKey.trim()).api.http.request("GET /me", {})

afterAll(async () => {
  first.child.kill()
  await first.finished
  folder.remove()
})

test("the first start prints a working key, and keeps its data private and out of git", async () => {
  expect((await me(key)).organization.name).toBe("default")
  expect((await fetch(`${url}/healthz`)).status).toBe(200)
  expect(first.output.stdout).toContain(join(cwd, ".bitfab"))
  expect(statSync(join(cwd, ".bitfab")).mode & 0o777).toBe(0o700)
  expect(execFileSync("git", ["status", "--porcelain"], { cwd, encoding: "utf8" })).toBe("")
})

test("a later start prints no key, and stops cleanly on SIGTERM", async () => {
  const second = startNode([bins.bitfab, "serve", "--port", "0"], { cwd })
  await waitForOutput(second, /Sign in/)
  second.child.kill("SIGTERM")
  const { code, stdout } = await second.finished
  expect(code).toBe(0)
  expect(stdout).not.toContain("BITFAB_API_KEY")
})

test("a port in use is named", async () => {
  const { code, stderr } = await bitfab("serve", "--port", new URL(url).port)
  expect(code).toBe(1)
  expect(stderr).toMatch(/Port \d+ on 127.0.0.1 is in use/)
})

test("a member's key is created, listed and revoked while the server runs", async () => {
  await bitfab("members", "add", "reviewer@example.com", "--name", "Reviewer")
  const { stdout: secret } = await bitfab("keys", "create", "--member", "Reviewer@example.com")
  expect(secret).toMatch(/^bf_\S+\n$/)
  expect((await me(secret)).member.fullName).toBe("Reviewer")

  const { stdout: listing } = await bitfab("keys", "list")
  expect(listing).not.toContain(secret.trim())
  const [keyId] = listing
    .split("\n")
    .find((line) => line.includes("reviewer@"))
    .split("\t")
  await bitfab("keys", "revoke", keyId)
  await expect(me(secret)).rejects.toMatchObject({ status: 401 })
})

test("the owner is named, and a member is invited and removed", async () => {
  const named = await bitfab(
    "members",
    "edit",
    "owner",
    "--name",
    "Omar",
    "--email",
    "o@example.com",
  )
  expect(named.stdout).toContain("Omar\to@example.com")
  const { stdout: link } = await bitfab("members", "link", "reviewer@example.com", "--url", url)
  const [address, token] = link.trim().split("/#token=")
  const body = JSON.stringify({ token })
  expect((await fetch(`${address}/api/session`, { method: "POST", body })).status).toBe(200)
  await bitfab("members", "remove", "reviewer@example.com")
  expect((await bitfab("members", "list")).stdout).not.toContain("reviewer@")
})

test("with two organizations, one must be named", async () => {
  const { stdout: secret } = await bitfab("keys", "create", "--new-org", "second")
  expect((await me(secret)).organization.name).toBe("second")
  expect((await bitfab("keys", "create")).stderr).toContain(
    '--org (there are: "default", "second")',
  )
})

test("a mistyped data folder is an error, and is not created", async () => {
  const { code, stderr } = await bitfab("members", "list", "--data", "typo")
  expect(code).toBe(1)
  expect(stderr).toContain("There is no Bitfab database")
  expect(existsSync(join(cwd, "typo"))).toBe(false)
})
