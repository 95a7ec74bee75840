/** Names an item: one attempt at one original. */
export interface ItemId {
  originalTraceId: string
  attempt: number
}

export function itemKey({ originalTraceId, attempt }: ItemId): string {
  return `${originalTraceId}:${attempt}`
}
