import { execFileSync } from "node:child_process"
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { MASK } from "@bitfab/core"
import { temporaryFolder } from "@bitfab/test-support"
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest"
import { readProvenance } from "./provenance"

beforeEach(() => {
  // Set when the tests run from a git hook, where they would point git at the real repository.
  for (const name of ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"]) vi.stubEnv(name, undefined)
  vi.stubEnv("GIT_CONFIG_GLOBAL", "/dev/null")
})
afterEach(() => vi.unstubAllEnvs())

function newFolder() {
  const folder = temporaryFolder()
  onTestFinished(folder.remove)
  return folder.path
}

function newRepository(files) {
  const root = newFolder()
  const repository = {
    path: (name) => join(root, name),
    git: (...args) => execFileSync("git", args, { cwd: root, stdio: "pipe" }).toString().trim(),
    write(changed) {
      for (const [name, contents] of Object.entries(changed)) {
        mkdirSync(dirname(join(root, name)), { recursive: true })
        writeFileSync(join(root, name), contents)
      }
    },
    commit(changed) {
      repository.write(changed)
      repository.git("add", "--all", "--force")
      repository.git("commit", "-m", "A commit")
    },
    read: (options = {}, folder = "") => readProvenance(options, join(root, folder)),
    changed: async () => (await repository.read()).codeChangeFiles?.map(({ path }) => path),
  }
  repository.git("init", "--initial-branch=main")
  repository.git("config", "user.email", "dev@example.com")
  repository.git("config", "user.name", "Dev")
  if (files) repository.commit(files)
  return repository
}

describe("git state", () => {
  it("names the tree that ran, and leaves the index, stash and files as they were", async () => {
    const repository = newRepository({ "a.ts": "1", "src/b.ts": "1" })
    const { git, write } = repository
    write({ "a.ts": "stashed" })
    git("stash")
    write({ "a.ts": "staged" })
    git("add", "a.ts")
    write({ "a.ts": "on disk", "new.ts": "untracked" })
    const snapshot = () => [
      git("--no-optional-locks", "status", "--porcelain"),
      git("stash", "list"),
      readFileSync(repository.path(".git/index")),
    ]
    const before = snapshot()

    const { git: state } = await repository.read({}, "src")
    expect(snapshot()).toEqual(before)
    expect(state).toMatchObject({
      githubEmail: "dev@example.com",
      branch: "main",
      commitSha: git("rev-parse", "HEAD"),
      baseSha: git("rev-parse", "HEAD^{tree}"),
    })
    expect(git("diff", "--name-only", state.baseSha, state.experimentSha)).toBe("a.ts\nnew.ts")
    expect(git("show", `${state.experimentSha}:a.ts`)).toBe("on disk")
  })

  it("has equal trees when clean, and no branch on a detached head", async () => {
    const repository = newRepository({ "a.ts": "1" })
    repository.git("checkout", "--detach")
    const { git: state, codeChangeFiles } = await repository.read()
    expect(state).toMatchObject({ branch: null, experimentSha: state.baseSha })
    expect(codeChangeFiles).toBeUndefined()
  })

  it("is absent with no repository or no git, and partial with no commits", async () => {
    expect(await readProvenance({}, newFolder())).toEqual({})
    const repository = newRepository()
    repository.write({ "a.ts": "1" })
    expect(await repository.read()).toMatchObject({
      git: { branch: "main", commitSha: null, baseSha: null, experimentSha: expect.any(String) },
      codeChangeFiles: [{ path: "a.ts", before: "", after: "1" }],
    })
    vi.stubEnv("PATH", "")
    expect(await repository.read()).toEqual({})
  })
})

describe("the code change", () => {
  it("holds edits, additions, deletions and renames, under any file name", async () => {
    const moved = "export const a = 1\n".repeat(20)
    const repository = newRepository({ "edit.ts": "old", "gone.ts": "bye", "from.ts": moved })
    const odd = [':(top) é "q"\n.ts', "-rf.ts"]
    repository.write({ "edit.ts": "new", [odd[0]]: "x", [odd[1]]: "y" })
    rmSync(repository.path("gone.ts"))
    renameSync(repository.path("from.ts"), repository.path("to.ts"))
    expect((await repository.read()).codeChangeFiles).toEqual([
      { path: odd[1], before: "", after: "y" },
      { path: odd[0], before: "", after: "x" },
      { path: "edit.ts", before: "old", after: "new" },
      { path: "gone.ts", before: "bye", after: "" },
      { path: "to.ts", before: moved, after: moved },
    ])
  })

  it("leaves out secrets, ignored files and binaries, however they got there", async () => {
    const secret = (n) => `TOKEN_${n}=marker-${n}\n`.repeat(5)
    const repository = newRepository({
      ".gitignore": "ignored*\n.env.local\n",
      ".env": secret(1),
      ".env.old": secret(2),
      "ignored-but-tracked.txt": secret(3),
      "config/values": secret(4),
    })
    repository.write({
      ".env": secret(5),
      "ignored-but-tracked.txt": secret(6),
      "ignored.txt": secret(7),
      "config/values": secret(8),
      ".env.local": secret(9),
      "copy.txt": secret(9),
      "app/.env.production": secret(10),
      "certs/server.key": secret(11),
      id_ed25519: secret(12),
      "deploy.json": '{"key":"-----BEGIN PRIVATE KEY-----marker"}',
      "image.png": Buffer.from("marker\0"),
      "latin1.txt": Buffer.from("marker é", "latin1"),
      ":colon/ignored.txt": secret(13),
      "code.ts": "fine",
    })
    renameSync(repository.path(".env.old"), repository.path("notes.txt"))
    symlinkSync(".env", repository.path("link.txt"))
    symlinkSync("config/values", repository.path(".env.linked"))
    const provenance = await repository.read()
    expect(provenance.codeChangeFiles).toEqual([{ path: "code.ts", before: "", after: "fine" }])
    expect(provenance.codeChangeDescription).toMatch(/\d+ left out/)
  })

  it("leaves out what is not source, a prompt or configuration under test, and says so", async () => {
    const id = "3f2b8c1e-5d4a-4b6f-9c7e-1a2b3c4d5e6f"
    const result = JSON.stringify({ items: [{ originalTraceId: id, input: ["marker"] }] }, null, 2)
    const repository = newRepository({ "tracked.md": "old", "committed-result.json": result })
    const kept = {
      "agent.ts": 'read("./policy.txt"); write("result.json"); read("orders.csv")',
      "policy.txt": "Refund within 30 days.",
      "prompts/triage.md": "Sort the ticket.",
      "staged.yaml": "model: small",
      "tracked.md": "new",
    }
    repository.write({
      ...kept,
      ".mcp.json": '{"mcpServers":{"crm":{"args":["marker"]}}}',
      "terraform.tfstate": '{"terraform_version":"1.9.0","lineage":"a","outputs":"marker"}',
      "config/state.json": '{"terraform_version":"1.9.0","lineage":"b","outputs":"marker"}',
      "env.sh": "#!/bin/sh\nexport BITFAB_API_KEY=marker\n",
      "result.json": `${result} `,
      "committed-result.json": "{}",
      "prompts/report.md": `[Experiment](http://localhost/experiments/${id}) marker`,
      "ci.txt": '@@bitfab:progress {"item":"marker"}',
      "orders.csv": "email\nmarker@example.com",
      "customers.json": '[{"email":"marker@example.com"}]',
    })
    repository.git("add", "staged.yaml")
    const { codeChangeFiles, codeChangeDescription } = await repository.read()
    expect(Object.fromEntries(codeChangeFiles.map(({ path, after }) => [path, after]))).toEqual(
      kept,
    )
    expect(codeChangeDescription).toBe(
      [
        "Uncommitted changes. 10 left out.",
        "Credentials: config/state.json, env.sh, terraform.tfstate.",
        "Traces or a replay's output: ci.txt, committed-result.json, prompts/report.md, result.json.",
        "Data: orders.csv.",
        "Untracked, and named by no source file (git add one to include it): .mcp.json, customers.json.",
      ].join(" "),
    )
  })

  it("has its credentials masked, also those known only from a variable's value", async () => {
    const source = (...secrets) =>
      `const apiKey = "${secrets[0]}"\nconnect("${secrets[1]}", "${secrets[2]}", process.env.TOKEN)\n`
    const repository = newRepository({ ".gitignore": ".env", "a.ts": source("old", "", "") })
    vi.stubEnv("CRM_API_KEY", "from-the-environment")
    repository.write({
      ".env": "DB_PASSWORD='from-the-env-file'",
      "a.ts": source("new", "from-the-environment", "from-the-env-file"),
    })
    expect((await repository.read()).codeChangeFiles).toEqual([
      { path: "a.ts", before: source(MASK, "", ""), after: source(MASK, MASK, MASK) },
    ])
    const supplied = [{ path: "a.ts", before: "", after: source("new", "", "") }]
    const { codeChangeFiles } = await repository.read({ codeChangeFiles: supplied })
    expect(codeChangeFiles[0].after).toBe(source(MASK, "", ""))
  })

  it("has a URL's password masked where it was pasted, also in files that were supplied", async () => {
    const repository = newRepository({ ".gitignore": ".env", "a.ts": "" })
    const source = (long, short) => `connect("postgres", "${long}", "${short}")\n`
    const after = source("Pg7x@Q2mZ9vLk4", "hunter2024")
    repository.write({
      ".env": [
        "DATABASE_URL=postgres://app:Pg7x%40Q2mZ9vLk4@db/app",
        "REDIS_URL=redis://:hunter2024@cache",
        "TEST_URL=postgres://postgres:postgres@db/test",
      ].join("\n"),
      "a.ts": after,
    })
    const masked = [{ path: "a.ts", before: "", after: source(MASK, MASK) }]
    expect((await repository.read()).codeChangeFiles).toEqual(masked)
    const codeChangeFiles = [{ path: "a.ts", before: "", after }]
    expect((await repository.read({ codeChangeFiles })).codeChangeFiles).toEqual(masked)
  })

  it("has text that looks like a key masked, and keeps names", async () => {
    const repository = newRepository({ "a.ts": "" })
    const files = (mixed, hex) => ({
      "config.json": JSON.stringify({ crm: { key: mixed }, sort: { key: "created_at_desc" } }),
      "config.yaml": `shop:\n  key: ${hex}\n  model: "Mixtral-8x7B-Instruct-v0.1"\n`,
      "crm.ts": `new Crm("${mixed}", { key: settings.oauth2Client, run: "convertUtf8ToBase64String" })`,
    })
    repository.write(files("Cfg1Aa2Bb3Cc4Dd5Ee6Ff7", "9f86d081884c7d659a2feaa0c55ad015"))
    const { codeChangeFiles } = await repository.read()
    expect(Object.fromEntries(codeChangeFiles.map(({ path, after }) => [path, after]))).toEqual(
      files(MASK, MASK),
    )
  })

  it("stops at 60 files, 500,000 bytes a file and 2,000,000 in all", async () => {
    const repository = newRepository({ "a.ts": "1" })
    const many = (count, prefix, size) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, n) => [`${prefix}${n}.ts`, "x".repeat(size)]),
      )
    repository.write({
      ...many(1, "huge", 500_001),
      ...many(6, "large", 490_000),
      ...many(70, "small", 9),
    })
    const paths = await repository.changed()
    expect(paths).toHaveLength(60)
    expect(paths.filter((path) => !path.startsWith("small"))).toEqual(
      [0, 1, 2, 3].map((n) => `large${n}.ts`),
    )
  })

  it("of a clean tree is what its branch added to its parent, or to a base that is named", async () => {
    const repository = newRepository({ "a.ts": "1" })
    const { git, commit, changed } = repository
    git("branch", "stale")
    commit({ "main.ts": "1" })
    expect(await changed()).toBeUndefined()
    git("checkout", "-b", "first")
    commit({ "first.ts": "1" })
    expect(await changed()).toEqual(["first.ts"])
    git("checkout", "-b", "second")
    commit({ "second.ts": "1" })
    git("checkout", "first")
    commit({ "later.ts": "1" })
    git("checkout", "second")
    expect(await changed()).toEqual(["second.ts"])

    git("update-ref", "refs/remotes/origin/second", "main")
    git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/second")
    expect(await changed()).toEqual(["first.ts", "second.ts"])

    vi.stubEnv("BITFAB_CODE_CHANGE_BASE", "stale")
    expect(await changed()).toEqual(["first.ts", "main.ts", "second.ts"])
    vi.stubEnv("BITFAB_CODE_CHANGE_BASE", "--nonsense")
    await expect(changed()).rejects.toThrow("BITFAB_CODE_CHANGE_BASE")
  })

  it("yields to the options and the variables", async () => {
    const repository = newRepository({ "a.ts": "1" })
    const files = [{ path: "given.ts", before: "", after: "1" }]
    repository.write({
      "a.ts": "2",
      "change.json": JSON.stringify({ description: "from file", files }),
    })
    repository.git("add", "change.json")
    expect((await repository.read({ codeChangeFiles: null })).codeChangeFiles).toBeUndefined()
    expect(
      await repository.read({ codeChangeFiles: files, codeChangeDescription: "mine" }),
    ).toMatchObject({ codeChangeFiles: files, codeChangeDescription: "mine" })

    vi.stubEnv("BITFAB_DISABLE_GIT_STATE", "1")
    expect(await repository.read()).toMatchObject({
      git: undefined,
      codeChangeFiles: { length: 2 },
    })
    vi.stubEnv("BITFAB_CODE_CHANGE_PATH", repository.path("change.json"))
    expect(await repository.read()).toEqual({
      codeChangeDescription: "from file",
      codeChangeFiles: files,
    })
    vi.stubEnv("BITFAB_CODE_CHANGE_PATH", repository.path("a.ts"))
    await expect(repository.read()).rejects.toThrow("Could not read the code change")
    vi.stubEnv("BITFAB_DISABLE_CODE_CHANGE_CAPTURE", "true")
    expect(await repository.read()).toEqual({})
  })
})
