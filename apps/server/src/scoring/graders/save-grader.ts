import type { ParsedInput, SaveGraderResult } from "@bitfab/api/contract"
import { newId, now, toFlag, toJson } from "../../base/db/columns"
import { lockRows } from "../../base/db/dialect"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import type { GraderRow } from "../../base/db/tables/graders"
import { badRequest } from "../../base/http/errors"
import { changedSinceRead, isOutdated } from "../../base/http/versions"
import { NO_JUDGE } from "../../base/judge/judge-error"
import { editedText } from "../../base/lib/edited-text"
import { excerpt } from "../../base/lib/text-window"
import { inTransaction, type Scope } from "../../base/scope"
import { liveColumns } from "../live/live-columns"
import { getGraderRow, gradersNamed, toGrader } from "./queries"
import { isReworded, keepWording } from "./wordings"

type SaveGrader = ParsedInput<"POST /graders">
type NewGrader = Pick<GraderRow, "traceFunctionKey" | "name" | "external"> & {
  check?: string | null
}

/** Creates the graders whose names are free, and returns those. */
function insertGraders({ db, organizationId }: Scope, graders: NewGrader[]): Promise<GraderRow[]> {
  const createdAt = now()
  const common = { organizationId, status: "active", createdAt, updatedAt: createdAt } as const
  return db
    .insertInto("graders")
    .values(graders.map((grader) => ({ ...grader, ...common, id: newId(), revision: 1 })))
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .execute()
}

async function findOrCreate(
  scope: Scope,
  input: SaveGrader,
): Promise<{ grader: GraderRow; created: boolean }> {
  const { graderId, traceFunctionKey, name, evaluationFocus, external, check, createOnly } = input
  if (graderId) return { grader: await getGraderRow(scope, graderId), created: false }
  if (!traceFunctionKey || !name) {
    throw badRequest("Send graderId to edit a grader, or both traceFunctionKey and name.")
  }
  const [made] = await insertGraders(scope, [
    { traceFunctionKey, name, external: toFlag(external), check: toJson(check) },
  ])
  if (!made && createOnly) {
    throw badRequest(
      `Another grader of "${traceFunctionKey}" is already named "${name}". It may be archived. Choose another name.`,
    )
  }
  if (made && !evaluationFocus && !check) {
    throw badRequest(
      "A new grader needs an evaluationFocus: what it checks on a trace. A rule needs a check.",
    )
  }
  const [grader] = made ? [made] : await gradersNamed(scope, traceFunctionKey, [name])
  return { grader: grader as GraderRow, created: made !== undefined }
}

function checkModel({ judge }: Scope, grader: GraderRow, model: string): void {
  if (grader.external) throw badRequest("An external grader is never run, so it takes no model.")
  if (model === grader.model || judge.models.includes(model)) return
  const known = judge.models.length > 0 ? `Choose from: ${judge.models.join(", ")}.` : NO_JUDGE
  throw badRequest(`"${model}" is not one of this server's judge models. ${known}`)
}

function checkRuleFields(grader: GraderRow, edit: SaveGrader): void {
  if (edit.check && !grader.check) {
    throw badRequest(
      `"${grader.name}" was created without a check, and cannot become a rule. Create the rule under another name.`,
    )
  }
  // Sent with the rule's id or its check, it is the rule's description.
  if (grader.check && edit.evaluationFocus && !edit.check && !edit.graderId) {
    throw badRequest(
      `"${grader.name}" is a rule, and cannot become a model grader. Create the grader under another name, or send graderId to describe the rule.`,
    )
  }
  const unused = (["passCriteria", "failCriteria", "model", "external"] as const).find(
    (field) => grader.check && edit[field],
  )
  if (unused) throw badRequest(`A rule is decided by its check, so it takes no \`${unused}\`.`)
}

async function checkEdit(scope: Scope, grader: GraderRow, edit: SaveGrader): Promise<void> {
  const { traceFunctionKey = grader.traceFunctionKey, name = grader.name, external, model } = edit
  if (isOutdated(edit.expectedVersion, toGrader(grader).version)) {
    const focus = excerpt(grader.check ?? grader.evaluationFocus ?? "", 1000)
    throw changedSinceRead(
      "This grader",
      `It is now "${grader.name}", ${grader.status}, and judges "${focus}".`,
    )
  }
  if (traceFunctionKey !== grader.traceFunctionKey) {
    throw badRequest(
      `Grader ${grader.id} belongs to "${grader.traceFunctionKey}" and cannot move. Create another for "${traceFunctionKey}".`,
    )
  }
  if (external !== undefined && toFlag(external) !== grader.external) {
    throw badRequest("`external` is fixed when a grader is created. Create one under another name.")
  }
  checkRuleFields(grader, edit)
  if (model) checkModel(scope, grader, model)
  const [namesake] = await gradersNamed(scope, traceFunctionKey, [name])
  if (namesake && namesake.id !== grader.id) {
    throw badRequest(`Grader ${namesake.id} is already named "${name}". Choose another name.`)
  }
}

async function followEdit(scope: Scope, before: GraderRow, saved: GraderRow): Promise<void> {
  const { id, revision } = before
  if (saved.name !== before.name) await scope.onScoringChanged(scope, { graderIds: [id] })
  if (!isReworded(before, saved)) return
  await keepWording(scope, before)
  await updateOwn(scope, "graders", { id })
    .set({ revision: revision + 1 })
    .execute()
}

export function saveGrader(outer: Scope, input: SaveGrader): Promise<SaveGraderResult> {
  return inTransaction(outer, async (scope) => {
    const { grader: found, created } = await findOrCreate(scope, input)
    // Read again under lock, so that two edits at once never share a revision.
    const locked = lockRows(scope.db, selectOwn(scope, "graders", { id: found.id }).selectAll())
    const grader = await locked.executeTakeFirstOrThrow()
    await checkEdit(scope, grader, input)
    const live = await liveColumns(scope, grader, input.live)
    const saved = await updateOwn(scope, "graders", { id: grader.id })
      .set({
        name: input.name,
        evaluationFocus: input.evaluationFocus,
        passCriteria: editedText(input.passCriteria),
        failCriteria: editedText(input.failCriteria),
        model: editedText(input.model),
        check: toJson(input.check) ?? undefined,
        ...live,
        status: input.status,
        updatedAt: now(),
      })
      .returningAll()
      .executeTakeFirstOrThrow()
    if (!created) await followEdit(scope, grader, saved)
    return { grader: toGrader(saved), created }
  })
}

/** The external graders that hold the verdicts of TypeScript graders, created or restored. */
export async function saveCodeGraders(
  scope: Scope,
  traceFunctionKey: string,
  names: string[],
): Promise<GraderRow[]> {
  if (names.length === 0) return []
  await insertGraders(
    scope,
    names.toSorted().map((name) => ({ traceFunctionKey, name, external: 1 })),
  )
  const graders = await gradersNamed(scope, traceFunctionKey, names)
  const judged = graders.find((grader) => !grader.external)
  if (judged) {
    throw badRequest(
      `"${judged.name}" is already a ${judged.check ? "rule" : "model grader"} of "${traceFunctionKey}". Give the TypeScript grader another name.`,
    )
  }
  await updateOwn(scope, "graders", { id: graders.map((grader) => grader.id), status: "archived" })
    .set({ status: "active", updatedAt: now() })
    .execute()
  return graders
}
