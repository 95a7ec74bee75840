/** Parses a PostgreSQL URL. A refusal never repeats it, since it may hold a password. */
export function parseDatabaseUrl(text: string): URL {
  // PostgreSQL lets `?host=`, often a socket's folder, stand in for the host. A URL needs one anyway.
  const url = URL.parse(text.trim().replace(/@\/(?=[^@]*[?&]host=)/, "@localhost/"))
  // An "@" after the host is the rest of a password that ended the host too early.
  const isWhole = url && !url.hash && !url.pathname.includes("@") && !/^[^=]*@/.test(url.search)
  if (isWhole && /^postgres(ql)?:\/\//.test(url.href)) return url
  throw new Error(
    "The database URL must look like postgres://user:password@host:5432/database, with any of / ? # % in the password percent-encoded. Leave it out to use SQLite.",
  )
}

/** The URL as it may be shown: without its password, and without the query, which can hold one. */
export function displayUrl(text: string): string {
  const url = parseDatabaseUrl(text)
  url.password = ""
  url.search = ""
  return url.href
}
