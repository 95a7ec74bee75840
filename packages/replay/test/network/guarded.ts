import { AsyncLocalStorage } from "node:async_hooks"
import { onTestFinished } from "vitest"
import { explainBlocked, guardNetwork, type NetworkRules, type Traffic } from "../../src/network"

type Permission = ReturnType<NetworkRules["permission"]>

const items = new AsyncLocalStorage<NetworkRules>()
const permissions = new AsyncLocalStorage<Permission>()

export const BLOCKED = /was blocked, because it is not recorded/

/** Turns the guard on until the test ends, or until the returned function is called. */
export function guard(current = () => items.getStore()) {
  const release = guardNetwork(current)
  onTestFinished(release)
  return release
}

/** An item's rules, which keep what they are told. `run` runs code as that item. */
export function newItem({ allow = [] as string[], serviceUrl = "http://bitfab.test" } = {}) {
  const blocked: Traffic[] = []
  const passed: string[] = []
  const rules: NetworkRules = {
    allow,
    serviceUrl,
    permission: () => permissions.getStore(),
    passed: (traffic, why) => void passed.push(`${why} ${traffic.name}`),
    blocked(traffic) {
      blocked.push(traffic)
      return new Error(explainBlocked(traffic).message)
    },
  }
  const run = <T>(work: () => T, permission?: Permission) =>
    items.run(rules, () => permissions.run(permission, work))
  return { rules, blocked, passed, run }
}

/** Runs code beneath a call that has this permission. */
export function beneath<T>(permission: Permission, work: () => T) {
  return permissions.run(permission, work)
}

/** The "file:line" of the line that calls this, as the guard words it. */
export function here() {
  const [, file, line] =
    /\/(packages\/.*):(\d+):\d+/.exec(new Error().stack?.split("\n")[2] ?? "") ?? []
  return `packages/${file?.split("packages/").at(-1)}:${line}`
}
