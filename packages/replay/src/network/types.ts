/** One request, connection or child process that a replayed item started. */
export interface Traffic {
  kind: "http" | "socket" | "process"
  /** Such as "POST api.shop.test", "db.internal:5432" or "git". */
  name: string
  /** What `--allow` takes: "host:port", or the path of a Unix socket. */
  host?: string
  /** The method and URL, or the command. It is not masked. */
  detail: unknown
  /** It is a child process, or a request by a method that is not for reading. */
  mayWrite?: boolean
  /** The user's "file:line", where it can be told. */
  at: string | undefined
}

/** What the engine decides and is told, for one item. */
export interface NetworkRules {
  /** Each entry is "host", "host:port", or the path of a Unix socket. */
  allow: readonly string[]
  /** Requests to the Bitfab server pass, and are not reported. */
  serviceUrl: string
  /** What the open call above the current async context may do: anything, or HTTP (a live model call). */
  permission(): "all" | "model" | undefined
  /**
   * A host that is reached through a socket is reported once, and a request every time. An item
   * that has already stopped may still refuse it, with the error that the caller gets.
   */
  passed(traffic: Traffic, why: "allowed" | "model" | "unrecorded"): Error | undefined
  /** Fails the item, and returns the error that the caller gets. */
  blocked(traffic: Traffic): Error
}

/** The rules for the current async context, or nothing for traffic that no replay caused. */
export type CurrentRules = () => NetworkRules | undefined
