/** What a server takes in the shared form. */
export const SHARED_LIMITS = {
  /** A request's body, compressed or not. */
  requestBytes: 32_000_000,
  piecesPerRequest: 100_000,
  /** One span once it is expanded, measured as the escaped JSON string that would carry it. */
  spanBytes: 48_000_000,
  /** All of a request's spans once they are expanded. */
  expandedBytes: 4_000_000_000,
  /** A request's pieces, counted once for each trace that uses them, and its expanded root spans. */
  storedBytes: 128_000_000,
} as const
