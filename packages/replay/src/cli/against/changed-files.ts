import { join } from "node:path"
import { BitfabError } from "@bitfab/core"
import { Git } from "../../provenance/git"
import { type Base, isInWorkingTree } from "./base"

export interface ChangedFile {
  /** From the top of the repository. */
  path: string
  /** The id of each side's contents. Absent on the side that lacks the file. */
  before: string | undefined
  after: string | undefined
}

const blobId = (id = ""): string | undefined => (/^0+$/.test(id) ? undefined : id)

/** The files in which the working tree differs from the base. A moved file has its new path. */
export async function changedFiles(base: Base): Promise<ChangedFile[]> {
  const args = ["diff-tree", "-r", "-z", "-M", base.tree, base.headTree]
  const listing = await new Git(base.headRoot).bytes(args)
  if (!listing) throw new BitfabError(`git could not compare the working tree with ${base.ref}.`)
  const fields = listing.toString().split("\0").slice(0, -1)
  const files: ChangedFile[] = []
  for (let at = 0; at < fields.length; at++) {
    const [, , before, after, status] = (fields[at] as string).split(" ")
    at += status?.startsWith("R") ? 2 : 1
    files.push({ path: fields[at] as string, before: blobId(before), after: blobId(after) })
  }
  return files.filter(({ path }) => isInWorkingTree(base, join(base.headRoot, path)))
}
