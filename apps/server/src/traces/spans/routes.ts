import type { SomeHandlers } from "../../base/http/handlers"
import { getTrace } from "../queries"
import { listSpans, lookUpSpan } from "./list-spans"
import { diffReplay } from "./replay-diff"
import { readSpanPage } from "./span-page"
import { findSpan, getSpan, loadOutline } from "./span-queries"
import {
  exactContent,
  fieldWindow,
  toCapturedSpan,
  toSpanDetail,
  toSpanOutline,
} from "./span-shapes"

export const spanRoutes = {
  "GET /traces/:traceId/span": async (caller, input) => {
    const span = await lookUpSpan(caller, input)
    return { span: span ? toCapturedSpan(span) : null }
  },
  "GET /spans/:spanId": async (caller, { spanId }) => {
    const span = await findSpan(caller, spanId)
    return { span: span ? toCapturedSpan(span) : null }
  },
  "POST /spans/list": listSpans,
  "GET /traces/:traceId/outline": async (caller, { traceId }) => ({
    spans: (await loadOutline(caller, await getTrace(caller, traceId))).map(toSpanOutline),
  }),
  "GET /traces/:traceId/diff": async (caller, { traceId }) => ({
    calls: await diffReplay(caller, traceId),
  }),
  "GET /traces/:traceId/spans/:spanId": async (caller, { traceId, spanId }) => ({
    span: toSpanDetail(await getSpan(caller, spanId, traceId)),
  }),
  "GET /spans/:spanId/field": async (caller, input) => {
    const span = await getSpan(caller, input.spanId, input.traceId)
    const { traceId, traceFunctionKey } = span
    return {
      span: { ...toSpanOutline(span), traceId, traceFunctionKey },
      window: fieldWindow(exactContent(span), input.field, input),
    }
  },
  "POST /spans/page": readSpanPage,
} satisfies SomeHandlers
