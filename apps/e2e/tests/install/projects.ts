import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { dirname, join } from "node:path"
import { repositoryRoot, startProgram, temporaryFolder } from "@bitfab/test-support"
import { assembleRootPackage } from "../../../../packages/sdk/scripts/assemble-root-package"

/** Runs a program to its end and returns its output. A failure throws with everything it wrote. */
export async function run(program, args, options) {
  const { code, stdout, stderr } = await startProgram(program, args, options).finished
  if (code !== 0)
    throw new Error(`${program} ${args.join(" ")} ended with ${code}:\n${stdout}${stderr}`)
  return stdout
}

export function workspaceBin(name) {
  return join(repositoryRoot, "node_modules/.bin", name)
}

/** Makes a package that the workspace has installed visible to a project, without a download. */
export function borrow(project, packageFolder, name) {
  const link = join(project, "node_modules", name)
  mkdirSync(dirname(link), { recursive: true })
  symlinkSync(
    realpathSync(join(repositoryRoot, packageFolder, "node_modules", name)),
    link,
    "junction",
  )
}

async function packWorkspace(destination) {
  const { packageManager } = JSON.parse(readFileSync(join(repositoryRoot, "package.json"), "utf8"))
  const published = ["--filter", "./packages/*", "--filter", "@bitfab/server"]
  await run(
    "npx",
    ["-y", packageManager, ...published, "pack", "--pack-destination", destination],
    { cwd: repositoryRoot },
  )
}

/** What npm packs from a git URL once `prepare` has run. */
async function packRoot(folder, destination) {
  assembleRootPackage(repositoryRoot, join(folder, "dist"))
  const { scripts, ...manifest } = JSON.parse(
    readFileSync(join(repositoryRoot, "package.json"), "utf8"),
  )
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest))
  for (const file of ["README.md", "LICENSE"])
    cpSync(join(repositoryRoot, file), join(folder, file))
  await run("npm", ["pack", "--pack-destination", destination], { cwd: folder })
}

/** Packs the built workspace, and installs from it into empty folders outside the checkout. */
export async function packEverything() {
  const folder = temporaryFolder()
  const packed = join(folder.path, "packed")
  await packWorkspace(packed)
  await packRoot(join(folder.path, "assembled"), packed)
  // The root package's name has no part after "bitfab".
  const tarballs = Object.fromEntries(
    readdirSync(packed).map((file) => [
      file.match(/^bitfab-([a-z-]+)-\d/)?.[1] ?? "root",
      join(packed, file),
    ]),
  )

  async function install(names, label = names.join("+")) {
    const project = join(folder.path, label)
    mkdirSync(project)
    writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }))
    const files = names.map((name) => tarballs[name])
    await run("npm", ["install", "--ignore-scripts", "--prefer-offline", ...files], {
      cwd: project,
    })
    if (names.includes("server") || names.includes("root")) {
      // The same version of the native module, which would take a minute to compile again.
      const addon = "node_modules/better-sqlite3/build/Release/better_sqlite3.node"
      cpSync(join(repositoryRoot, "apps/server", addon), join(project, addon))
    }
    return project
  }
  return { tarballs, install, remove: folder.remove }
}
