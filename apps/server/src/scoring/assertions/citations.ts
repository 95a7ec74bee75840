import type { Justification } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import { badRequest } from "../../base/http/errors"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"

interface Citing {
  traceId: string
  citations: Justification | null | undefined
}

/** Refuses a citation of a span that belongs to another trace. */
export async function requireCitedSpans(scope: Scope, citing: Citing[]): Promise<void> {
  const cited = citing.flatMap(({ traceId, citations }) =>
    (citations ?? []).map(({ spanId }) => ({ traceId, spanId })),
  )
  if (cited.length === 0) return
  const spans = await selectOwn(scope, "spans", {
    traceId: distinct(cited.map(({ traceId }) => traceId)),
    id: distinct(cited.map(({ spanId }) => spanId)),
  })
    .select(["traceId", "id"])
    .execute()
  const known = new Set(spans.map((span) => span.traceId + span.id))
  const stray = cited.find(({ traceId, spanId }) => !known.has(traceId + spanId))
  if (stray) {
    throw badRequest(
      `Span ${stray.spanId} is not on trace ${stray.traceId}. Cite one of that trace's own spans.`,
    )
  }
}
