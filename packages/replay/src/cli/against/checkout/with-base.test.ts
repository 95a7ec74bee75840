import { spawnSync } from "node:child_process"
import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs"
import { dirname, join } from "node:path"
import { temporaryFolder } from "@bitfab/test-support"
import { afterEach, expect, it, onTestFinished, vi } from "vitest"
import { initRepository } from "../../../../test/repository"
import { BASE_VARIABLE, type Base } from "../base"
import { changedFiles } from "../changed-files"
import { withBase } from "./with-base"

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
})

function newFolder() {
  const folder = temporaryFolder()
  onTestFinished(folder.remove)
  return realpathSync(folder.path)
}

function repositoryWith(files) {
  const root = newFolder()
  const repository = initRepository(root)
  repository.write({ ".gitignore": "node_modules\ndist\n.env*", ...files })
  const sha = repository.commit()
  vi.spyOn(process, "cwd").mockReturnValue(root)
  return { ...repository, root, sha, path: (name) => join(root, name) }
}

/** Gives what `look` saw while the base was there, or why it could not be prepared. */
async function inspect(flags, look: (base: Base) => unknown = () => {}) {
  let seen: unknown
  const { ending } = await withBase(flags, async (env) => {
    seen = await look(JSON.parse(env[BASE_VARIABLE]))
    return { exit: 0 }
  })
  return ending?.type === "failed" ? ending.reason : seen
}

const json = JSON.stringify

it("checks the ref out, and leaves the tree, index, stash and hooks alone", async () => {
  const repo = repositoryWith({ "app.js": "base" })
  repo.write({ "app.js": "stashed" })
  repo.git("stash", "--quiet")
  repo.write({ "app.js": "staged" })
  repo.git("add", "app.js")
  repo.write({ "app.js": "edited", ".git/hooks/post-checkout": `touch ${repo.path("hooked")}` })
  chmodSync(repo.path(".git/hooks/post-checkout"), 0o755)
  const state = () => [repo.git("diff"), repo.git("diff", "--cached"), repo.git("stash", "list")]
  const before = state()
  // As when the command runs in a commit hook.
  vi.stubEnv("GIT_INDEX_FILE", repo.path(".git/index"))

  const seen = await inspect({ against: "main" }, (base) => {
    return { ...base, text: readFileSync(join(base.root, "app.js"), "utf8") }
  })
  expect(seen).toMatchObject({ sha: repo.sha, text: "base" })
  expect(existsSync(dirname((seen as Base).root))).toBe(false)
  expect(repo.worktrees()).toEqual([])
  expect(state()).toEqual(before)
  expect(existsSync(repo.path("hooked"))).toBe(false)
})

it("says what to do about an unknown ref, in a shallow clone too", async () => {
  const repo = repositoryWith({})
  expect(await inspect({ against: "--help" })).toContain('"--help", which is no commit')
  repo.write({ "app.js": "" })
  repo.commit()
  const clone = newFolder()
  repo.git("clone", "--quiet", "--depth=1", `file://${repo.root}`, clone)
  vi.spyOn(process, "cwd").mockReturnValue(clone)
  expect(await inspect({ against: "HEAD^" })).toContain("fetch-depth: 0")
})

it("shares settings and installed packages, and none of the user's own code", async () => {
  const repo = repositoryWith({
    "package.json": "{}",
    "pnpm-lock.yaml": "",
    "app/package.json": "{}",
    "lib/package.json": json({ name: "@shop/lib" }),
  })
  const stored = "node_modules/.pnpm/dep@1/node_modules/dep"
  repo.write({ [`${stored}/index.js`]: "", "app/.env": "A=1", ".env.js": "", "lib/dist/a.js": "" })
  // npm and Yarn link a workspace package at the top, and pnpm beside each package that uses it.
  repo.link("node_modules/@shop/lib", "../../lib")
  repo.link("app/node_modules/@shop/lib", "../../../lib")
  repo.link("app/node_modules/dep", `../../${stored}`)

  const expected = {
    "node_modules/@shop/lib": "BASE/lib",
    "app/node_modules/@shop/lib": "BASE/lib",
    "app/node_modules/dep": repo.path(stored),
    "app/.env": repo.path("app/.env"),
    ".env.js": false,
    "lib/dist": false,
  }
  const places = await inspect({ against: "main" }, ({ root }) =>
    Object.keys(expected).map((name) => {
      const path = join(root, name)
      return existsSync(path) && realpathSync(path).replace(root, "BASE")
    }),
  )
  expect(places).toEqual(Object.values(expected))
  expect(existsSync(repo.path(`${stored}/index.js`))).toBe(true)
})

function npmProject() {
  for (const name of ["audit", "fund", "update_notifier"]) vi.stubEnv(`npm_config_${name}`, "false")
  vi.stubEnv("npm_config_offline", "true")
  vi.stubEnv("npm_config_loglevel", "silent")
  vi.spyOn(console, "error").mockReturnValue()
  const dependencies = { lib: "file:lib" }
  const packages = {
    "": { dependencies },
    lib: {},
    "node_modules/lib": { resolved: "lib", link: true },
  }
  return repositoryWith({
    "package.json": json({
      dependencies,
      scripts: { prepare: "git config core.hooksPath .husky" },
    }),
    "package-lock.json": json({ lockfileVersion: 3, packages }),
    "lib/package.json": json({ name: "lib" }),
  })
}

const libIn = ({ root }) => realpathSync(join(root, "node_modules/lib")).replace(root, "BASE")

it("installs the base's own packages when the lockfile differs, apart from the repository", async () => {
  const repo = npmProject()
  repo.write({ "package-lock.json": "{}", "node_modules/newer/index.js": "" })
  const seen = await inspect({ against: "main" }, (base) => [
    libIn(base),
    existsSync(join(base.root, "node_modules/newer")),
  ])
  expect(seen).toEqual(["BASE/lib", false])
  expect(repo.git("config", "--local", "--list")).not.toContain(".husky")
  expect(repo.worktrees()).toEqual([])
})

it("does not share a workspace package that was installed as a copy", async () => {
  npmProject().write({ "node_modules/lib/package.json": json({ name: "lib" }) })
  expect(await inspect({ against: "main" }, libIn)).toBe("BASE/lib")
})

it("refuses a base whose other packages it cannot install", async () => {
  const repo = repositoryWith({ "package.json": json({ dependencies: { dep: "1" } }) })
  repo.write({ "package.json": json({ dependencies: { dep: "2" } }), "node_modules/dep/a.js": "" })
  expect(await inspect({ against: "main" })).toMatch(/no lockfile.*--against-dir/)
  expect(repo.worktrees()).toEqual([])
})

it("clears the worktree of a run that was killed, and keeps that of a live one", async () => {
  const repo = repositoryWith({})
  const [dead, live] = [spawnSync("true").pid, process.ppid].map((pid) => {
    const path = join(newFolder(), `bitfab-base-${pid}-abcdef`, "checkout")
    repo.git("worktree", "add", "--quiet", "--detach", path)
    return path
  })
  await inspect({ against: "main" })
  expect(repo.worktrees()).toEqual([live])
  expect(existsSync(dirname(dead))).toBe(false)
})

it("takes a prepared checkout or a plain copy as it is, even inside the working tree", async () => {
  const repo = repositoryWith({ "app.js": "base", "same.js": "" })
  repo.git("worktree", "add", "--quiet", "--detach", "checkout")
  mkdirSync(repo.path("checkout/inner"))
  repo.write({ "app.js": "edited" })
  const describe = async (base) => [base.sha, (await changedFiles(base)).map(({ path }) => path)]
  expect(await inspect({ againstDir: repo.path("checkout/inner") }, describe)).toEqual([
    repo.sha,
    ["app.js"],
  ])
  repo.git("worktree", "remove", "checkout")

  repo.write({
    "copy/app.js": "edited",
    "copy/.gitignore": readFileSync(repo.path(".gitignore"), "utf8"),
  })
  expect(await inspect({ againstDir: repo.path("copy") }, describe)).toEqual([null, ["same.js"]])
  expect(await inspect({ againstDir: repo.root })).toContain("the working tree itself")
})
