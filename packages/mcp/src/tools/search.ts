import { BitfabError, type SearchMatch, type TraceFilters } from "@bitfab/api"
import { anyObject, cursor, pageLimit, traceFilters, traceFunctionKey } from "@bitfab/api/contract"
import { z } from "zod"
import { parseOrRefuse } from "../protocol/read-arguments"
import { showPage } from "../render/bounds"
import { showTime } from "../render/figures"
import {
  count,
  DATA_NOTICE,
  facts,
  indented,
  labelled,
  lines,
  quote,
  quoteName,
} from "../render/text"
import { showTraceLine } from "../render/traces"
import { defineTool, inParts, type ToolCall } from "../tool"

const PREVIEW_CHARS = 240
const MAX_SHOWN_FILTER_CHARS = 5000
const MAX_SHOWN_MATCHES = 3
const KEYWORD = /["“][^"“”]*["”]|\S+/g

const filterFields = traceFilters.omit({ traceFunctionKey: true })
const { shape } = filterFields

const listTraceFunctions = defineTool({
  name: "list_trace_functions",
  description: "List the traced functions. Their keys are the traceFunctionKey of other tools.",
  effect: "reads",
  input: z.object(inParts),
  async run(_input, call) {
    const { functions } = await call.request("GET /traceFunctions", {})
    const rows = functions.map(({ key, traceCount, lastTraceAt }) =>
      facts(quote(key), count(traceCount, "trace"), lastTraceAt && `last ${showTime(lastTraceAt)}`),
    )
    return lines(count(rows.length, "trace function"), ...rows)
  },
})

/** Keywords and metadata pairs add up. Any other filter that is sent again takes its new value. */
function narrow(previous: TraceFilters, added: TraceFilters): TraceFilters {
  const words = new Set([previous, added].flatMap((each) => each.searchQuery?.match(KEYWORD) ?? []))
  const pairs = { ...previous.callerMetadata, ...added.callerMetadata }
  return {
    ...previous,
    ...added,
    searchQuery: [...words].join(" ") || undefined,
    callerMetadata: Object.keys(pairs).length > 0 ? pairs : undefined,
  }
}

function filtersToNarrow(call: ToolCall, key: string, sent: object | undefined): TraceFilters {
  if (sent) return parseOrRefuse(filterFields.strict(), sent, "previousFilters")
  const remembered = call.searches.get(key)
  if (remembered) return remembered
  throw new BitfabError(
    "There is no earlier search of this function to drill into. Send the Filters of its reply as previousFilters, or leave drillDown out.",
  )
}

function showFilters(filters: TraceFilters): string {
  const json = JSON.stringify(filters)
  return json.length > MAX_SHOWN_FILTER_CHARS ? "too long to repeat" : json
}

function showMatch({ spanId, spanName, field, before, text, after }: SearchMatch): string {
  const place = spanId ? `span ${quoteName(spanName)} ${spanId}` : "the trace"
  return `matched in ${quoteName(field)} of ${place}: ${quote(before + text + after, PREVIEW_CHARS)}`
}

async function showTotal(call: ToolCall, filters: TraceFilters): Promise<string> {
  const { total, isExact } = await call.request("POST /traces/count", filters)
  return ` of ${isExact ? "" : "at least "}${total.toLocaleString("en-US")}`
}

async function explainNoMatch(call: ToolCall, key: string | undefined): Promise<string> {
  if (!key) return "No trace matches."
  const { functions } = await call.request("GET /traceFunctions", {})
  if (functions.some((known) => known.key === key)) return "No trace matches."
  return `No function has the key ${quote(key)}. list_trace_functions names those there are.`
}

const searchTraces = defineTool({
  name: "search_traces",
  description:
    "Find traces, of one function or of all, newest first, with their total, what matched, usage, cost, previews and whether each can be replayed. Filters combine with AND; replays are left out unless asked for. To narrow a search, send drillDown: true with the new filters, and the Filters that its reply printed as previousFilters (left out, the last search of this function that the server remembers is used).",
  effect: "reads",
  input: z.object({
    traceFunctionKey: traceFunctionKey.optional(),
    ...shape,
    searchQuery: shape.searchQuery.describe(
      'Words, ids, addresses and "quoted phrases". Each must occur whole, anywhere in the trace',
    ),
    status: shape.status.describe("failed means that spans never arrived; use threw for errors"),
    threw: shape.threw.describe("Whether the run as a whole threw"),
    calledTool: shape.calledTool.describe("The exact name of a tool or other span that ran"),
    traceFilterRegex: shape.traceFilterRegex.describe("RE2 pattern, tried on the output"),
    name: shape.name.describe("Whole words of the trace's name, in order"),
    errorsOnly: shape.errorsOnly.describe("Only traces in which some span threw"),
    verdictResult: shape.verdictResult.describe("true for passing traces, false for failing"),
    validated: shape.validated.describe("A person gave or approved a verdict"),
    failedGrader: shape.failedGrader.describe("Only traces that some rule or grader fails"),
    drillDown: z.boolean().optional(),
    previousFilters: anyObject.optional(),
    limit: pageLimit(50, 10),
    cursor,
  }),
  async run({ traceFunctionKey, drillDown, previousFilters, limit, cursor, ...sent }, call) {
    const narrows = drillDown ?? previousFilters !== undefined
    const filters = narrows
      ? narrow(filtersToNarrow(call, traceFunctionKey ?? "", previousFilters), sent)
      : sent
    const search = { ...filters, traceFunctionKey, limit, cursor }
    const reply = await showPage(search, call.maxBytes, async (query) => {
      const { traces, nextCursor } = await call.request("POST /traces/list", query)
      const rows = traces.map((trace) => {
        const previews = indented(
          labelled("input", trace.inputPreview, PREVIEW_CHARS),
          labelled(trace.hasError ? "error" : "output", trace.outputPreview, PREVIEW_CHARS),
          trace.failedGraders.length > 0 &&
            `fails ${trace.failedGraders.map(({ name }) => quoteName(name)).join(", ")}`,
          ...trace.matches.slice(0, MAX_SHOWN_MATCHES).map(showMatch),
        )
        const key = !traceFunctionKey && `function ${quoteName(trace.traceFunctionKey)}`
        return lines(facts(showTraceLine(trace, trace.verdict), key), previews)
      })
      // Only a first page that is not also the last needs the traces counted.
      const total = nextCursor && !cursor ? await showTotal(call, query) : ""
      const found =
        rows.length > 0 || nextCursor
          ? `${count(rows.length, "trace")}${total}, newest first. ${DATA_NOTICE}`
          : await explainNoMatch(call, traceFunctionKey)
      return { heading: lines(found, `Filters: ${showFilters(filters)}`), rows, nextCursor }
    })
    call.searches.set(traceFunctionKey ?? "", filters)
    return reply
  },
})

export const searchTools = [listTraceFunctions, searchTraces]
