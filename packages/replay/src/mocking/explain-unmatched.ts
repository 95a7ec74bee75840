import type { InterceptedCall } from "@bitfab/core"
import { recordedSpan, toPolicy } from "@bitfab/core/integration"
import { adviseEffect, isFetch, placed, quoted } from "./advice"
import type { RecordedCall } from "./call-pool"
import { describeDifference } from "./describe-difference"
import type { Difference } from "./differences"
import { explanation, type MissExplanation } from "./explain-miss"
import type { Matcher, NearestCall } from "./matcher"
import { displayName } from "./recorded-calls"

const MAX_DIFFERENCES_SHOWN = 5
/** What a minifier makes of a function's name, or of a method's class. */
const MINIFIED_NAME = /^[\w$]{1,3}($|\.)/

/** The narrowest setting under which these differences would not count. */
function loosening(call: InterceptedCall, found: Difference[]): string | undefined {
  const { effect, ignore = [], matchOn } = toPolicy(call.mockOnReplay)
  const innermostKey = ({ path }: Difference): unknown =>
    path.findLast((key) => typeof key === "string")
  const keys = [...new Set(found.map(innermostKey))]
  const optionWith = (fields: string): string | undefined =>
    placed(call, `{ ${effect && !isFetch(call) ? `effect: "${effect}", ` : ""}${fields} }`).option
  if (keys.every((key) => typeof key === "string")) {
    const beside = matchOn ? "beside its matchOn, " : ""
    const forRun = `${beside}or, for the whole run, with mockIgnore: ${quoted(keys)} (--mock-ignore).`
    return `${optionWith(`ignore: ${quoted([ignore, keys].flat())}`)}\n${forRun}`
  }
  if (matchOn || found.some(({ path }) => path.length === 0)) return undefined
  const differing = new Set(found.map(({ path }) => path[0]))
  const kept = [...call.args.keys()].filter((position) => !differing.has(position))
  const projection = `(...args) => [${kept.map((position) => `args[${position}]`).join(", ")}]`
  const stillIgnored = ignore.length > 0 ? `, ignore: ${quoted([ignore].flat())}` : ""
  return optionWith(`matchOn: ${projection}${stillIgnored}`)
}

function explainDifferences(call: InterceptedCall, nearest: NearestCall): MissExplanation {
  const root = toPolicy(call.mockOnReplay).matchOn ? "matchOn()" : "args"
  const lines = nearest.differences
    .slice(0, MAX_DIFFERENCES_SHOWN)
    .map((difference) => describeDifference(root, difference))
  const more = nearest.differences.length - lines.length
  if (more > 0) lines.push(`and ${more} more`)
  const isFree = nearest.call.state === "free"
  const which = isFree ? "The nearest" : "The nearest, which is already used,"
  const cause = `no recording has these arguments. ${which} differs in\n  ${lines.join("\n  ")}`
  const advice = adviseEffect(call)
  // Whatever a model's request leaves out of the comparison, any prompt would then match there.
  const loosened = isFree && call.type !== "llm" && loosening(call, nearest.differences)
  if (loosened) advice.text += `\nOr, if the difference cannot matter, allow it with\n  ${loosened}`
  return explanation(call, "other-arguments", cause, advice)
}

/** A span with no `name` is called after its function, which a build may have renamed. */
function renamedRecording(call: InterceptedCall, matcher: Matcher): RecordedCall | undefined {
  const definition = call.span && recordedSpan(call.span)?.definition
  if (!definition || definition.name) return undefined
  return matcher.recorded.calls.find(
    (recorded) =>
      recorded.state === "free" &&
      recorded.span.traceFunctionKey === call.traceFunctionKey &&
      (MINIFIED_NAME.test(displayName(recorded.span)) ||
        displayName(recorded.span) === call.traceFunctionKey) &&
      matcher.differences(recorded, call).length === 0,
  )
}

function explainUnrecordedName(call: InterceptedCall, matcher: Matcher): MissExplanation {
  const namesake = matcher.recorded.calls.find(({ span }) => displayName(span) === call.name)
  if (namesake) {
    const cause = `it was recorded under the key "${namesake.span.traceFunctionKey}", not "${call.traceFunctionKey}".`
    return explanation(call, "other-key", cause)
  }
  const renamed = renamedRecording(call, matcher)
  if (!renamed) {
    return explanation(
      call,
      "new-call",
      "the original run has no recording of a call by that name.",
    )
  }
  const oldName = JSON.stringify(displayName(renamed.span))
  return explanation(
    call,
    "renamed",
    `the original has a call with these arguments, but under the name ${oldName}, as a minified build would record it.`,
    {
      option: `name: ${JSON.stringify(call.name)}`,
      text: `Give its span a name that no build changes, and record again:\n  name: ${JSON.stringify(call.name)}\nTo replay the traces that you already have, use name: ${oldName}.`,
    },
  )
}

/** Why a call claimed no recording, and what would let it through. */
export function explainUnmatched(call: InterceptedCall, matcher: Matcher): MissExplanation {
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
