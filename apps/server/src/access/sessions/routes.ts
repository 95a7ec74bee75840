import { deleteCookie, getCookie, setCookie } from "hono/cookie"
import { z } from "zod"
import type { Database } from "../../base/db/database"
import { HttpError } from "../../base/http/errors"
import type { App } from "../../base/http/handlers"
import { readJsonObject } from "../../base/http/read-body"
import { validate } from "../../base/http/validate"
import { refuseCrossSite } from "../authenticate"
import { findKeyHolder } from "../organizations/api-keys"
import { endSession, LIFETIME_MS, openSession, SESSION_COOKIE } from "./sessions"

const credentials = z.union(
  [z.object({ apiKey: z.string().trim() }), z.object({ token: z.string() })],
  "Send an apiKey, or the token of a sign-in link.",
)
const SIGN_IN_LIMITS = { wireBytes: 10_000, plainBytes: 10_000 }

export function mountSessions(app: App, db: Database): void {
  app.post("/api/session", async (context) => {
    refuseCrossSite(context.req.raw)
    const sent = validate(credentials, await readJsonObject(context.req.raw, SIGN_IN_LIMITS))
    const holder = await ("apiKey" in sent
      ? findKeyHolder(db, sent.apiKey)
      : endSession(db, "link", sent.token))
    if (!holder) {
      const expired =
        "This sign-in link was already used, or has expired. Ask a member for another, or sign in with an API key."
      throw new HttpError(401, "apiKey" in sent ? "This API key is unknown or revoked." : expired)
    }
    setCookie(context, SESSION_COOKIE, await openSession(db, "cookie", holder), {
      httpOnly: true,
      sameSite: "Strict",
      // Behind a proxy that ends TLS, only the browser's Origin tells the scheme.
      secure: context.req.header("origin")?.startsWith("https:"),
      maxAge: LIFETIME_MS.cookie / 1000,
    })
    return context.json({})
  })

  app.delete("/api/session", async (context) => {
    refuseCrossSite(context.req.raw)
    await endSession(db, "cookie", getCookie(context, SESSION_COOKIE) ?? "")
    deleteCookie(context, SESSION_COOKIE)
    return context.json({})
  })
}
