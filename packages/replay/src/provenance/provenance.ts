import type { CodeChangeFile, GitState } from "@bitfab/api"
import { readEnv } from "@bitfab/core/integration"
import type { ReplayOptions } from "../types/options"
import { type CodeChange, readCodeChangeFile } from "./code-change-file"
import { findDiffBase } from "./diff-base"
import { diffFiles } from "./diff-files"
import { Git } from "./git"
import { readGitState } from "./git-state"
import { describeLeftOut } from "./left-out"
import { findLocalSecrets } from "./secret-files"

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
  if (leftOut.length === 0) return files.length > 0 ? { description: base.description, files } : {}
  return { description: `${base.description}. ${describeLeftOut(leftOut)}`, files }
}

/** The user chose these files, so none is left out, but their credentials are still masked. */
async function maskFiles(
  files: readonly CodeChangeFile[],
  git: Git | undefined,
): Promise<CodeChangeFile[]> {
  const { mask } = await findLocalSecrets(git)
  return files.map((file) => ({ ...file, before: mask(file.before), after: mask(file.after) }))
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

  const supplied = changePath ? readCodeChangeFile(changePath) : {}
  const chosen = options.codeChangeFiles ?? supplied.files
  const git = needsDiff || reportsState || chosen?.length ? await Git.find(cwd) : undefined
  const state = git && (needsDiff || reportsState) ? await readGitState(git) : undefined
  const change = needsDiff && git && state ? await changeFromGit(git, state) : supplied
  return {
    git: reportsState ? state : undefined,
    codeChangeDescription: options.codeChangeDescription ?? change.description,
    codeChangeFiles: chosen ? await maskFiles(chosen, git) : change.files,
  }
}
