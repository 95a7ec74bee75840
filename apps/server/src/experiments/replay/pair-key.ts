/** One attempt at one original trace: the unit of work of a replay. */
export interface Pair {
  originalTraceId: string
  attempt: number
}

export function pairKey({ originalTraceId, attempt }: Pair): string {
  return `${originalTraceId}:${attempt}`
}
