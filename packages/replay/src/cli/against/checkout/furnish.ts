import { existsSync, symlinkSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { isDeepStrictEqual } from "node:util"
import { LOCKS } from "package-manager-detector"
import { Git } from "../../../provenance/git"
import { readManifest } from "../../package-files"
import { type Base, inBase, isInside } from "../base"
import { changedFiles } from "../changed-files"
import { isOwnCode, isSettingsFile } from "../own-code"
import { installPackages } from "./install-packages"
import { type InstalledPackage, installedIn, linkPackages } from "./link-packages"

/** Install scripts write these into `node_modules`, and a lockfile may not show their change. */
const APPLIED_ON_INSTALL = /\.(?:patch|prisma)$/
const DEPENDENCY_FIELD = /dependencies$|^(?:overrides|resolutions)$/i

const isLockfile = (path: string): boolean => Object.hasOwn(LOCKS, basename(path))

/** The folders that one install fills. Paths are those of the working tree. */
interface Project {
  root: string
  hasLockfile: boolean
  folders: string[]
  packages: InstalledPackage[]
}

/** Each folder with a `package.json` belongs to the nearest lockfile above it, or else to the top. */
function projectsOf({ headRoot }: Base, files: string[]): Project[] {
  const locked = new Set(files.filter(isLockfile).map(dirname))
  const rootOf = (folder: string): string =>
    locked.has(folder) || folder === headRoot ? folder : rootOf(dirname(folder))
  const manifests = files.filter((file) => basename(file) === "package.json")
  const all = [...new Set([headRoot, ...manifests.map(dirname)])]
  return [...new Set(all.map(rootOf))].map((root) => {
    const folders = all.filter((folder) => rootOf(folder) === root)
    return { root, hasLockfile: locked.has(root), folders, packages: folders.flatMap(installedIn) }
  })
}

function dependenciesOf(folder: string): unknown {
  return Object.entries(readManifest(folder)).filter(([field]) => DEPENDENCY_FIELD.test(field))
}

function needsOtherPackages(base: Base, project: Project, changed: string[]): boolean {
  const { root, hasLockfile, folders } = project
  const changesInstall = (file: string): boolean =>
    isLockfile(file)
      ? dirname(file) === root
      : APPLIED_ON_INSTALL.test(file) && isInside(root, file)
  const asksForOthers = (folder: string): boolean =>
    !isDeepStrictEqual(dependenciesOf(folder), dependenciesOf(inBase(base, folder)))
  return changed.some(changesInstall) || (!hasLockfile && folders.some(asksForOthers))
}

/** Yarn and pnpm copy a `file:` or injected package. Such a copy is the working tree's code. */
function hasCopyOfOwnPackage(base: Base, { folders, packages }: Project): boolean {
  const ownNames = new Set(
    folders.filter((folder) => isOwnCode(base, folder)).map((folder) => readManifest(folder).name),
  )
  return packages.some(({ name, realPath }) => ownNames.has(name) && !isOwnCode(base, realPath))
}

/** They are linked, so that no copy of a secret is left behind if the command is killed. */
async function linkSettings(base: Base, git: Git): Promise<void> {
  const untracked = await git.fields(["ls-files", "-z", "--others", "--directory"])
  for (const path of untracked.filter(isSettingsFile)) {
    const link = join(base.root, path)
    if (existsSync(dirname(link)) && !existsSync(link)) symlinkSync(join(base.headRoot, path), link)
  }
}

/** Gives a fresh checkout what git does not hold: the settings and the installed packages. */
export async function furnish(base: Base, stop: AbortSignal): Promise<void> {
  const git = new Git(base.headRoot)
  await linkSettings(base, git)
  const inHead = (path: string): string => join(base.headRoot, path)
  const files = await git.fields(["ls-tree", "-r", "-z", "--name-only", base.tree])
  const changed = (await changedFiles(base)).map(({ path }) => inHead(path))
  for (const project of projectsOf(base, files.map(inHead))) {
    // A project that the working tree has not installed, such as an example, is not in use.
    if (project.packages.length === 0) continue
    if (needsOtherPackages(base, project, changed) || hasCopyOfOwnPackage(base, project)) {
      await installPackages(base, inBase(base, project.root), stop)
    } else linkPackages(base, project.packages)
  }
}
