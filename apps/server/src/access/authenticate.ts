import type { Context, MiddlewareHandler } from "hono"
import { getCookie } from "hono/cookie"
import { HttpError } from "../base/http/errors"
import type { Caller, Services } from "../base/scope"
import { findKeyHolder } from "./organizations/api-keys"
import { hashSecret } from "./organizations/secrets"
import { findSession, SESSION_COOKIE, type SessionHolder } from "./sessions/sessions"

/** Refuses a request that a browser made for another origin's page, another port's included. */
export function refuseCrossSite({ headers }: Request): void {
  const site = headers.get("sec-fetch-site")
  const origin = headers.get("origin")
  const isForeign = site
    ? site !== "same-origin" && site !== "none"
    : origin !== null && URL.parse(origin)?.host !== headers.get("host")
  if (isForeign) throw new HttpError(403, "Requests from another site are refused.")
}

function unauthorized(message: string): HttpError {
  return new HttpError(401, message, { "www-authenticate": "Bearer" })
}

function bearerToken({ req }: Context): string | undefined {
  return req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1]
}

async function identify(context: Context, { db }: Services): Promise<SessionHolder> {
  const key = bearerToken(context)
  if (key) {
    const holder = await findKeyHolder(db, key)
    if (holder) return holder
    throw unauthorized("This API key is unknown or revoked. Make one with `bitfab keys create`.")
  }
  const cookie = getCookie(context, SESSION_COOKIE)
  const session = cookie && (await findSession(db, cookie))
  if (!session) throw unauthorized("Send an API key, as `Authorization: Bearer <key>`.")
  refuseCrossSite(context.req.raw)
  return session
}

export function authenticate(
  services: Services,
): MiddlewareHandler<{ Variables: { caller: Caller } }> {
  return async (context, next) => {
    context.set("caller", { ...services, ...(await identify(context, services)) })
    await next()
  }
}

/** Guards figures that cover every organization, which no organization's key may read. */
export function requireOperator(env: Services["env"]): MiddlewareHandler {
  const token = env.BITFAB_METRICS_TOKEN?.trim()
  return async (context, next) => {
    // Comparing hashes keeps the time taken from telling how much of a guess was right.
    if (token && hashSecret(bearerToken(context) ?? "") === hashSecret(token)) return next()
    throw unauthorized(
      "Metrics are for the server's operator. Start the server with BITFAB_METRICS_TOKEN, and send its value as `Authorization: Bearer <token>`.",
    )
  }
}
