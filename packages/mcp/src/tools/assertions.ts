import { type ApprovalState, BitfabError, type RouteOutput } from "@bitfab/api"
import { contract, id, saveAssertion } from "@bitfab/api/contract"
import { z } from "zod"
import { APPROVAL_HINT, showAssertion } from "../render/assertions"
import { showPage } from "../render/bounds"
import {
  count,
  facts,
  indented,
  labelled,
  labelledIds,
  lines,
  NOTE_CHARS,
  quoteName,
  tally,
} from "../render/text"
import { showUnknownTraces } from "../render/traces"
import { defineTool, inParts } from "../tool"
import { MODEL_WAIT_MS, showOnceChecked } from "./await-rewrites"

const saveTraceAssertions = defineTool({
  name: "save_trace_assertions",
  description: `Add or edit what an original trace SHOULD do when replayed. One claim per assertion, stating the right answer with its real names, dates and amounts, not a condition. New ones start pending; only approved ones are checked. To approve or reject, use review_assertions or send { id, approvalState } alone, in a later call. An edit (with id) keeps omitted fields, and with expectedVersion is refused if the assertion has changed; null or "" clears one; new wording, criteria, target, check or category resets approval.
Prefer a check, which code decides with no model: "with" (first argument) and "includes" (output) are deep subsets, "contains" is a substring, and "when" is another check that must hold for it to apply. humanNote is for people, never evidence. assigneeEmail comes from list_organization_members. Waits up to 4 minutes while a model checks the wording, unless guidedRewrite is false.`,
  effect: "overwrites",
  input: contract["POST /traces/:traceId/assertions"].input.omit({ source: true }),
  async run(input, call) {
    const { assertions } = await call.request("POST /traces/:traceId/assertions", input)
    return showOnceChecked(call, input.traceId, assertions)
  },
})

const sharedAssertion = saveAssertion
  .omit({ id: true, expectedVersion: true, justification: true, categoryJustification: true })
  .required({ assertion: true })

const addAssertionToTraces = defineTool({
  name: "add_assertion_to_traces",
  description:
    "Add the same pending assertion to many original traces, all or nothing. The fields are those of save_trace_assertions; the wording is saved as sent.",
  effect: "adds",
  input: sharedAssertion.extend({ traceIds: z.array(id).min(1).max(500) }),
  async run({ traceIds, ...assertion }, call) {
    const updates = [...new Set(traceIds)].map((traceId) => ({ traceId, assertions: [assertion] }))
    const { assertions, skipped } = await call.request("POST /traces/assertions", {
      updates,
      skipIdentical: true,
    })
    return lines(
      `Added it to ${count(assertions.length - skipped, "trace")}. ${APPROVAL_HINT}`,
      skipped > 0 && `Skipped ${count(skipped, "trace")} that already had it.`,
      `assertionIds, in the order of traceIds: ${assertions.map((each) => each.id).join(" ")}`,
    )
  },
})

const review = contract["POST /assertions/review"].input
const reviewAssertions = defineTool({
  name: "review_assertions",
  description:
    "Approve, reject or reopen assertions of any traces as the key's owner, all or nothing. \"undo\" takes back that owner's last decision or filing, and restores the one before. expectedVersions maps ids to the versions you read: the call is refused if one has changed.",
  effect: "overwrites",
  input: review.extend({ approvalState: z.enum([...review.shape.approvalState.options, "undo"]) }),
  async run({ approvalState, ...selection }, call) {
    const { assertions } = await (approvalState === "undo"
      ? call.request("POST /assertions/undo", selection)
      : call.request("POST /assertions/review", { ...selection, approvalState }))
    return `Now ${tally(countByState(assertions))}.`
  },
})

function countByState(assertions: { approvalState: ApprovalState }[]): Record<string, number> {
  const counts: Record<string, number> = {}
  for (const { approvalState } of assertions)
    counts[approvalState] = (counts[approvalState] ?? 0) + 1
  return counts
}

function showAssertionsOfTrace(
  trace: RouteOutput<"GET /traces/assertions">["traces"][number],
  states: ApprovalState[],
): string {
  const { assertions, inheritedFrom, generation } = trace
  const wanted = assertions.filter(({ approvalState }) => states.includes(approvalState))
  const others = countByState(assertions.filter((assertion) => !wanted.includes(assertion)))
  const heading = facts(
    `Trace ${trace.traceId}: ${count(wanted.length, `${states.join(" or ")} assertion`)}`,
    wanted.length < assertions.length && `not shown: ${tally(others)} (see approvalStates)`,
    inheritedFrom && `read from its original ${inheritedFrom}`,
    generation && `generation ${generation.status}`,
    labelled("cause", generation?.error, NOTE_CHARS),
  )
  return lines(heading, ...wanted.map((assertion) => showAssertion(assertion)))
}

const ofTraces = contract["GET /traces/assertions"].input
const getTraceAssertions = defineTool({
  name: "get_trace_assertions",
  description:
    "Read traces' assertions in full: approved ones by default, as only those are checked. A replay shows its original's. humanNote is never evidence.",
  effect: "reads",
  input: ofTraces.extend({
    approvalStates: ofTraces.shape.approvalStates.unwrap().default(["approved"]),
    ...inParts,
  }),
  async run({ traceIds, approvalStates }, call) {
    const { traces } = await call.request("GET /traces/assertions", { traceIds })
    const foundIds = traces.map(({ traceId }) => traceId)
    return lines(
      showUnknownTraces(traceIds, foundIds),
      ...traces.map((trace) => showAssertionsOfTrace(trace, approvalStates)),
    )
  },
})

const listTraceAssertions = defineTool({
  name: "list_trace_assertions",
  description:
    'List assertions across traces by review state, newest first; ["pending"] is the review queue. The cursor keeps its place while you approve or reject. get_trace_assertions has the uncut text.',
  effect: "reads",
  input: contract["GET /assertions"].input.omit({ assigneeId: true }),
  run: (input, call) =>
    showPage(input, call.maxBytes, async (query) => {
      const page = await call.request("GET /assertions", query)
      const rows = page.assertions.map((each) => {
        const trace = `on trace ${each.traceId} ${quoteName(each.traceName)}`
        const where = facts(trace, `function ${quoteName(each.traceFunctionKey)}`)
        return lines(showAssertion(each, NOTE_CHARS), indented(where))
      })
      const inAll = page.counts && `in all: ${tally(page.counts) || "none"}`
      return { ...page, heading: facts(count(rows.length, "assertion"), inAll), rows }
    }),
})

const archiveTraceAssertions = defineTool({
  name: "archive_trace_assertions",
  description:
    "Retire assertions so that later replays stop checking them; past verdicts stay. All or nothing: one unknown, archived or wrong-trace id fails the call.",
  effect: "overwrites",
  input: contract["POST /traces/:traceId/assertions/archive"].input,
  async run(input, call) {
    const { archived } = await call.request("POST /traces/:traceId/assertions/archive", input)
    return lines(labelledIds("Archived", archived))
  },
})

const generateTraceAssertions = defineTool({
  name: "generate_trace_assertions",
  description:
    "Have a model draft pending assertions for an original trace, focused by guidance (a root cause, say) and limited to categoryIds. Waits up to 4 minutes; a repeat joins the same job, or returns its result unless regenerate is true. Never replaces what people wrote or approved.",
  effect: "overwrites",
  input: contract["POST /traces/:traceId/assertions/generate"].input,
  async run(input, call) {
    const { traceId } = input
    const { generation, assertions } = await call.wait<
      Omit<RouteOutput<"GET /traces/:traceId/assertions">, "inheritedFrom">
    >({
      first: await call.request("POST /traces/:traceId/assertions/generate", input),
      read: () => call.request("GET /traces/:traceId/assertions", { traceId }),
      isSettled: (state) => state.generation?.status !== "running",
      describe: () => "Drafting assertions",
      withinMs: MODEL_WAIT_MS,
    })
    if (generation?.status === "running") {
      return "Still running. Call again to keep waiting; that starts no second job."
    }
    if (generation?.status !== "completed") {
      throw new BitfabError(
        `Drafting failed. ${generation?.error ?? ""} Send regenerate: true to try again, or write them with save_trace_assertions.`,
      )
    }
    const drafts = assertions.filter(({ id }) => generation.assertionIds.includes(id))
    return lines(
      `${count(drafts.length, "draft")} on trace ${traceId}.`,
      drafts.length > 0 && APPROVAL_HINT,
      ...drafts.map((draft) => showAssertion(draft)),
    )
  },
})

export const assertionTools = [
  saveTraceAssertions,
  addAssertionToTraces,
  reviewAssertions,
  getTraceAssertions,
  listTraceAssertions,
  archiveTraceAssertions,
  generateTraceAssertions,
]
