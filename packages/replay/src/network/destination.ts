/** Where traffic goes: a host and port, or with no port, the path of a Unix socket. */
export interface Destination {
  host: string
  port?: number | string
  /** The IP address that `host` led to, for a socket that is already connected. */
  address?: string
}

/** The options by which `net.connect` and most clients name a server. */
export interface ConnectOptions {
  host?: string | null
  port?: number | string | null
  path?: string | null
}

function bracketed(host: string): string {
  return host.includes(":") && !host.startsWith("[") ? `[${host}]` : host
}

export function nameOf({ host, port }: Destination): string {
  return port === undefined ? host : `${bracketed(host)}:${port}`
}

export function destinationOf({ host, port, path }: ConnectOptions): Destination {
  return path ? { host: path } : { host: host || "localhost", port: port ?? undefined }
}

export function destinationOfUrl(url: URL): Destination {
  return { host: url.hostname, port: url.port || (url.protocol === "https:" ? 443 : 80) }
}

/** A request line holds a path, or for a proxy, the whole URL. */
export function requestUrl(origin: string, path: string): URL {
  const whole = /^https?:\/\//i.test(path) ? path : `${origin}/${path.replace(/^\//, "")}`
  // Node accepts hosts that a URL cannot hold. Such a request must still be judged.
  return new URL(URL.canParse(whole) ? whole : `http://invalid/${encodeURIComponent(whole)}`)
}

export function isAllowed(allow: readonly string[], { host, port, address }: Destination): boolean {
  const names = [host, address ?? host].flatMap((name) => [
    name.toLowerCase(),
    bracketed(name).toLowerCase(),
    nameOf({ host: name, port }).toLowerCase(),
  ])
  return allow.some((entry) => names.includes(entry.toLowerCase()))
}
