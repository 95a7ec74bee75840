import { existsSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { serveStatic } from "@hono/node-server/serve-static"
import type { MiddlewareHandler } from "hono"
import { secureHeaders } from "hono/secure-headers"
import { HttpError } from "../base/http/errors"
import type { App } from "../base/http/handlers"

/** The build copies the app beside the server's code. Run from source, it is in the workspace. */
const BUILT_APP = fileURLToPath(
  new URL(import.meta.url.endsWith(".ts") ? "../../../web/dist" : "web", import.meta.url),
)

/** Listed, not a catch-all, so that a mistyped API path is never answered with HTML. */
const PAGES = [
  "/",
  "/traces/*",
  "/overview/*",
  "/conversation/*",
  "/experiments/*",
  "/review/*",
  "/scenarios/*",
  "/datasets/*",
  "/graders/*",
  "/categories/*",
  "/settings/*",
]

// Traces hold whatever an agent's users typed. Even if some of it became markup, it could run
// nothing and reach no other host.
const lockedDown = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    fontSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
    requireTrustedTypesFor: ["'script'"],
  },
  xFrameOptions: "DENY",
  // Where Sec-Fetch-Site is not sent, the app's own writes are recognised by their Origin.
  referrerPolicy: "same-origin",
  // That is for whoever ends TLS to decide: it binds the whole host for months.
  strictTransportSecurity: false,
})

function cached(policy: string): MiddlewareHandler {
  return async (context, next) => {
    await next()
    if (context.res.ok) context.header("cache-control", policy)
  }
}

function refuse(message: string): MiddlewareHandler {
  return () => Promise.reject(new HttpError(404, message))
}

export function mountWebApp(app: App, root = BUILT_APP): void {
  if (!existsSync(root)) {
    app.on("GET", PAGES, refuse("The web app is not built. Run `npm run build`, then restart."))
    return
  }
  app.get(
    "/assets/*",
    lockedDown,
    // An asset's name holds a hash of its content.
    cached("public, max-age=31536000, immutable"),
    serveStatic({ root, precompressed: true }),
    refuse("This file belongs to another version of the web app. Reload the page."),
  )
  app.on("GET", PAGES, lockedDown, cached("no-cache"), serveStatic({ root, path: "index.html" }))
}
