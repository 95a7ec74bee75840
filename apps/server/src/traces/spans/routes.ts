import type { spanContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/mount-contract"
import { getTrace } from "../queries"
import { readRecordedSpan } from "../recordings/recorded-span"
import { readSpanTree } from "../recordings/span-tree"
import { listSpans, lookUpSpan } from "./list-spans"
import { loadOutline } from "./outline"
import { readSpanPage } from "./span-page"
import { findSpan, getSpan } from "./span-queries"
import {
  exactContent,
  fieldWindow,
  toCapturedSpan,
  toSpanDetail,
  toSpanOutline,
} from "./span-shapes"

export const spanRoutes: Handlers<typeof spanContract> = {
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
  "GET /externalSpans/:spanId": readRecordedSpan,
  "GET /spans/:spanId/raw": readRecordedSpan,
  "GET /replay/spanTree/:spanId": async (caller, input) => ({
    root: await readSpanTree(caller, input),
  }),
}
