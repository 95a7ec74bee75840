import type { CodeChangeFile, GitState } from "@bitfab/api"
import { readEnv } from "@bitfab/core/integration"
import type { ReplayOptions } from "../types/options"
import { type CodeChange, readCodeChangeFile } from "./code-change-file"
import { findDiffBase } from "./diff-base"
import { diffFiles } from "./diff-files"
import { Git } from "./git"
import { readGitState } from "./git-state"

interface Provenance {
  git?: GitState
  codeChangeDescription?: string
  codeChangeFiles?: CodeChangeFile[]
}

function isSwitchedOn(variable: string): boolean {
  return !/^(0|false|no)$/i.test(readEnv(variable) ?? "no")
}

async function changeFromGit(git: Git, state: GitState): Promise<CodeChange> {
  const base = await findDiffBase(git, state)
  if (!base || !state.experimentSha) return {}
  const { files, leftOut } = await diffFiles(git, base.revision, state.experimentSha)
  if (leftOut === 0) return files.length > 0 ? { description: base.description, files } : {}
  const note = `${leftOut} left out as secret, ignored, binary or over the limits`
  return { description: `${base.description} (${note})`, files }
}

/** Which code is about to run: its git state, and the change that it tests. */
export async function readProvenance(
  options: Pick<ReplayOptions, "codeChangeFiles" | "codeChangeDescription">,
  cwd?: string,
): Promise<Provenance> {
  const capturesChange =
    options.codeChangeFiles === undefined && !isSwitchedOn("BITFAB_DISABLE_CODE_CHANGE_CAPTURE")
  const changePath = capturesChange && readEnv("BITFAB_CODE_CHANGE_PATH")
  const needsDiff = capturesChange && !changePath
  const reportsState = !isSwitchedOn("BITFAB_DISABLE_GIT_STATE")

  let change = changePath ? readCodeChangeFile(changePath) : {}
  const git = needsDiff || reportsState ? await Git.find(cwd) : undefined
  const state = git && (await readGitState(git))
  if (needsDiff && git && state) change = await changeFromGit(git, state)
  return {
    git: reportsState ? state : undefined,
    codeChangeDescription: options.codeChangeDescription ?? change.description,
    codeChangeFiles: options.codeChangeFiles?.slice() ?? change.files,
  }
}
