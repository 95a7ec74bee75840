// What passes and what is blocked. Each `judge` function tells the item, and returns the error for
// the caller if the traffic is blocked.
import { getOrCreate } from "../get-or-create"
import { findCallSite } from "./call-site"
import { type Destination, destinationOfUrl, isAllowed, nameOf } from "./destination"
import { type HttpRequest, isModelRequest } from "./model-requests"
import { isTelemetryRequest } from "./telemetry-requests"
import type { NetworkRules, Traffic } from "./types"

type Reason = Parameters<NetworkRules["passed"]>[1]

const READING_METHODS = new Set(["GET", "HEAD", "OPTIONS"])

const reportedHosts = new WeakMap<NetworkRules, Set<string>>()

function report(
  rules: NetworkRules,
  seen: Omit<Traffic, "at">,
  why: Reason | undefined,
): Error | undefined {
  const traffic = { ...seen, at: findCallSite() }
  return why ? rules.passed(traffic, why) : rules.blocked(traffic)
}

function isToService(url: URL, serviceUrl: string): boolean {
  const service = new URL(serviceUrl)
  const base = service.pathname.replace(/\/*$/, "/")
  return url.origin === service.origin && url.pathname.startsWith(base)
}

function whyRequestPasses(rules: NetworkRules, request: HttpRequest): Reason | undefined {
  const permission = rules.permission()
  if (permission === "model" || isModelRequest(request)) return "model"
  if (permission === "all" || isAllowed(rules.allow, destinationOfUrl(request.url)))
    return "allowed"
  // A GET that upgrades opens a socket, on which anything can be sent.
  const onlyReads = READING_METHODS.has(request.method) && !request.hasHeader("upgrade")
  return onlyReads ? "unrecorded" : undefined
}

export function judgeRequest(
  rules: NetworkRules | undefined,
  request: HttpRequest,
): Error | undefined {
  const { method, url } = request
  if (!rules || isToService(url, rules.serviceUrl) || isTelemetryRequest(request)) return undefined
  const name = `${request.hasHeader("upgrade") ? "WebSocket" : method} ${url.host}`
  const host = nameOf(destinationOfUrl(url))
  const detail = { method, url: url.href }
  const mayWrite = !READING_METHODS.has(method)
  return report(
    rules,
    { kind: "http", name, host, detail, mayWrite },
    whyRequestPasses(rules, request),
  )
}

/** A model may be spoken to over a WebSocket, which is a socket that was `upgraded` from HTTP. */
export function whySocketPasses(
  rules: NetworkRules,
  to: Destination,
  upgraded = false,
): Reason | undefined {
  const permission = rules.permission()
  if (permission === "all" || isAllowed(rules.allow, to)) return "allowed"
  return upgraded && permission === "model" ? "model" : undefined
}

export function judgeSocket(
  rules: NetworkRules | undefined,
  to: Destination,
  upgraded = false,
): Error | undefined {
  if (!rules) return undefined
  const host = nameOf(to)
  const why = whySocketPasses(rules, to, upgraded)
  const reported = getOrCreate(reportedHosts, rules, () => new Set())
  if (why && reported.has(host)) return undefined
  if (why) reported.add(host)
  return report(rules, { kind: "socket", name: host, host, detail: { host } }, why)
}

/** `command` is the program and its arguments. */
export function judgeProcess(
  rules: NetworkRules,
  command: string[],
  callsModel = false,
): Error | undefined {
  const why = callsModel ? "model" : rules.permission() === "all" ? "allowed" : undefined
  return report(
    rules,
    { kind: "process", name: programName(command), detail: { command }, mayWrite: true },
    why,
  )
}

/** `exec("git push")` starts a shell, but the user knows it as git. */
function programName([file = "", ...args]: string[]): string {
  const { basename } = process.getBuiltinModule("node:path")
  const script = /^(\w*sh|cmd(\.exe)?)$/i.test(basename(file)) && /^[-/]c$/.test(args.at(-2) ?? "")
  // Variables that are set before the program may hold secrets, so they must not become its name.
  const program = script && /^"?\s*([\w./\\:-]+)(\s|"?$)/.exec(args.at(-1) ?? "")?.[1]
  return basename(program || file)
}
