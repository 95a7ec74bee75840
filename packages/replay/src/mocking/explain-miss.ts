import type { MissReason } from "@bitfab/api"
import type { InterceptedCall } from "@bitfab/core"
import type { FidelityMiss } from "../types/results"
import { describeDifference } from "./describe-difference"
import type { Difference } from "./differences"
import { type Matcher, type NearestCall, policyOf } from "./matcher"
import { displayName } from "./recorded-calls"

export type MissExplanation = Pick<FidelityMiss, "reason" | "cause" | "message" | "option">

const MAX_DIFFERENCES_SHOWN = 5
const RUN_LIVE = 'mockOnReplay: { onMiss: "live" }'
const ON_MISS_ADVICE = `If it is a harmless read, let it run with\n  ${RUN_LIVE}\nOtherwise give it a stand-in, with onMiss: (...args) => value.`

function explanation(
  call: InterceptedCall,
  reason: MissReason,
  cause: string,
  option = RUN_LIVE,
  advice = ON_MISS_ADVICE,
): MissExplanation {
  return { reason, cause, message: `"${call.name}" was not run: ${cause}\n${advice}`, option }
}

export function explainFlawedRecording(call: InterceptedCall, flaw: string): MissExplanation {
  return explanation(call, "unusable-recording", `its recording ${flaw}.`)
}

export function explainOverrun(call: InterceptedCall): MissExplanation {
  const cause = "it was read further than the original was, so the rest was never recorded."
  const option = "mockOnReplay: false"
  const advice = `Reseed the trace, answer it with an override, or if it is harmless let it run with\n  ${option}`
  return explanation(call, "read-too-far", cause, option, advice)
}

export function explainUnanswerable(call: InterceptedCall, advice: string): MissExplanation {
  const cause = "its handler only observes it, and cannot answer it from the recording."
  const option = `mockToolsOnReplay: { ${JSON.stringify(call.name)}: false }`
  return explanation(call, "unanswerable", cause, option, advice)
}

export function explainMissingState(call: InterceptedCall, cause: string): MissExplanation {
  const option = `mockToolsOnReplay: { ${JSON.stringify(call.name)}: false }`
  return {
    reason: "missing-state",
    cause,
    message: `${cause}\nTo go on regardless, give the integration\n  ${option}`,
    option,
  }
}

export function explainUnexecutedCase(call: InterceptedCall): MissExplanation {
  const cause = "this case was seeded without running, so it holds no recordings."
  const advice = `Seed it again with --run to record them, or replay with --mock none to run every call for real. Or decide for this call alone. ${ON_MISS_ADVICE}`
  return explanation(call, "unexecuted-case", cause, RUN_LIVE, advice)
}

function quoted(names: Iterable<string>): string {
  return `[${[...names].map((name) => JSON.stringify(name)).join(", ")}]`
}

/** The narrowest setting under which these differences would not count. */
function loosening(call: InterceptedCall, found: Difference[]): [string, string] | undefined {
  const { ignore = [], matchOn } = policyOf(call)
  const innermostKey = ({ path }: Difference): unknown =>
    path.findLast((key) => typeof key === "string")
  const keys = [...new Set(found.map(innermostKey))]
  const lead = "If that makes no difference to the result, let it through with"
  if (keys.every((key) => typeof key === "string")) {
    const option = `mockOnReplay: { ignore: ${quoted([ignore, keys].flat())} }`
    const beside = matchOn ? "beside its matchOn, " : ""
    const forRun = `${beside}or, for the whole run, with mockIgnore: ${quoted(keys)} (--mock-ignore).`
    return [option, `${lead}\n  ${option}\n${forRun}`]
  }
  if (matchOn || found.some(({ path }) => path.length === 0)) return undefined
  const differing = new Set(found.map(({ path }) => path[0]))
  const kept = [...call.args.keys()].filter((position) => !differing.has(position))
  const projection = `(...args) => [${kept.map((position) => `args[${position}]`).join(", ")}]`
  const stillIgnored = ignore.length > 0 ? `, ignore: ${quoted([ignore].flat())}` : ""
  const option = `mockOnReplay: { matchOn: ${projection}${stillIgnored} }`
  return [option, `${lead}\n  ${option}`]
}

function explainDifferences(call: InterceptedCall, nearest: NearestCall): MissExplanation {
  const root = policyOf(call).matchOn ? "matchOn()" : "args"
  const lines = nearest.differences
    .slice(0, MAX_DIFFERENCES_SHOWN)
    .map((difference) => describeDifference(root, difference))
  const more = nearest.differences.length - lines.length
  if (more > 0) lines.push(`and ${more} more`)
  const isFree = nearest.call.state === "free"
  const which = isFree ? "The nearest" : "The nearest, which is already used,"
  const cause = `no recording has these arguments. ${which} differs in\n  ${lines.join("\n  ")}`
  const loosened = isFree ? loosening(call, nearest.differences) : undefined
  if (!loosened) return explanation(call, "other-arguments", cause)
  const alternative = 'If it does, set onMiss: "live" for a harmless read, or a stand-in function.'
  return explanation(call, "other-arguments", cause, loosened[0], `${loosened[1]}\n${alternative}`)
}

function explainUnrecordedName(call: InterceptedCall, matcher: Matcher): MissExplanation {
  const namesake = matcher.recorded.calls.find(({ span }) => displayName(span) === call.name)
  const cause = namesake
    ? `it was recorded under the key "${namesake.span.traceFunctionKey}", not "${call.traceFunctionKey}".`
    : "the original run has no recording of a call by that name."
  return explanation(call, namesake ? "other-key" : "new-call", cause)
}

/** Why a call claimed no recording, and what would let it through. */
export function explainMiss(call: InterceptedCall, matcher: Matcher): MissExplanation {
  const recordedCount = matcher.recorded.named(call).all.calls.length
  if (recordedCount === 0) return explainUnrecordedName(call, matcher)
  const nearest = matcher.byOrder ? undefined : matcher.nearest(call)
  if (!nearest) {
    const key = `${call.traceFunctionKey}:${call.name}`
    const cause = `there is no recording for call ${recordedCount + 1} of ${key}; the original made ${recordedCount}.`
    return explanation(call, "used-up", cause)
  }
  if (nearest.differences.length > 0) return explainDifferences(call, nearest)
  return explanation(
    call,
    "used-up",
    nearest.call.state === "covered"
      ? "the recording with these arguments lies beneath a call that was mocked."
      : "every recording with these arguments has already answered an earlier call.",
  )
}
