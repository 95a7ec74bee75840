import type { SpanDetail } from "@bitfab/api"
import type { UseQueryResult } from "@tanstack/react-query"
import type { ReactNode } from "react"
import { useRead } from "../../api/hooks"
import { Loaded } from "../../ui/states"

export interface SpanAddress {
  traceId: string | null
  spanId: string | undefined
}

type SpanQuery = Pick<UseQueryResult<SpanDetail | null>, "data" | "error">

function useSpan({ traceId, spanId }: SpanAddress): SpanQuery {
  const input = { traceId: traceId ?? "", spanId: spanId ?? "" }
  const enabled = Boolean(traceId && spanId)
  const query = useRead("GET /traces/:traceId/spans/:spanId", input, { enabled })
  return { ...query, data: enabled ? query.data?.span : null }
}

interface SpanPairProps {
  before: SpanAddress
  after: SpanAddress
  /** A side that has no such span is null. */
  children: (before: SpanDetail | null, after: SpanDetail | null) => ReactNode
}

/** Loads a span of the original and one of the replay, at once. */
export function SpanPair({ before, after, children }: SpanPairProps): ReactNode {
  const [left, right] = [useSpan(before), useSpan(after)]
  return (
    <Loaded query={left}>
      {(original) => <Loaded query={right}>{(replay) => children(original, replay)}</Loaded>}
    </Loaded>
  )
}
