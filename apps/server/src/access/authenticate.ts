import type { Context, MiddlewareHandler } from "hono"
import { getCookie } from "hono/cookie"
import { HttpError } from "../base/http/errors"
import type { Caller, Services } from "../base/scope"
import { findKeyHolder } from "./organizations/api-keys"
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

async function identify(context: Context, { db }: Services): Promise<SessionHolder> {
  const key = context.req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1]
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
    const { organizationId, memberId } = await identify(context, services)
    context.set("caller", { ...services, organizationId, memberId })
    await next()
  }
}
