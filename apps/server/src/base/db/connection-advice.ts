import { type ConnectionError, codeOf } from "./failures"

/** By the cause's code, or its message where it has none of its own. The first match is used. */
const ADVICE: [RegExp, string][] = [
  [
    /SELF_SIGNED_CERT|UNABLE_TO_VERIFY_LEAF|UNABLE_TO_GET_ISSUER/,
    "The authority that signed the server's certificate is not trusted. Add sslrootcert=/path/to/ca.pem to the URL. Unlike psql, Bitfab checks the certificate with sslmode=require too.",
  ],
  [/CERT_ALTNAME_INVALID/, "In the URL, use a host name that the server's certificate lists."],
  [
    /CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/,
    "Renew the server's certificate, or check this machine's clock.",
  ],
  [/, open '/, "Check the files that sslrootcert, sslcert and sslkey name in the URL."],
  [/does not support SSL/, "Turn on TLS in PostgreSQL, or take sslmode out of the URL."],
  [
    /pg_hba\.conf.*no encryption/,
    "If the server requires TLS, add sslmode=verify-full to the URL.",
  ],
]

/** What to do about a connection to PostgreSQL that could not be made. */
export function connectionAdvice({ cause, message }: ConnectionError): string {
  return (
    ADVICE.find(([sign]) => sign.test(`${codeOf(cause)} ${message}`))?.[1] ??
    "Check that PostgreSQL is running, and the host, port, user, password and database in the URL."
  )
}
