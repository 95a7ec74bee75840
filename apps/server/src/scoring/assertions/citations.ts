import type { Justification } from "@bitfab/api/contract"
import { isOneOf } from "../../base/db/dialect"
import { badRequest } from "../../base/http/errors"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"

interface Citing {
  traceId: string
  citations: Justification | null | undefined
}

/** Refuses a citation of a span that is not on the trace it speaks of. */
export async function requireCitedSpans(
  { db, organizationId }: Scope,
  citing: Citing[],
): Promise<void> {
  const cited = citing.flatMap(({ traceId, citations }) =>
    (citations ?? []).map(({ spanId }) => ({ traceId, spanId })),
  )
  if (cited.length === 0) return
  const spans = await db
    .selectFrom("spans")
    .select(["traceId", "id"])
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "traceId", distinct(cited.map(({ traceId }) => traceId))))
    .where(isOneOf(db, "id", distinct(cited.map(({ spanId }) => spanId))))
    .execute()
  const known = new Set(spans.map((span) => span.traceId + span.id))
  const stray = cited.find(({ traceId, spanId }) => !known.has(traceId + spanId))
  if (stray) {
    throw badRequest(
      `Span ${stray.spanId} is not on trace ${stray.traceId}. Cite one of that trace's own spans.`,
    )
  }
}
