import type { Tracer } from "@bitfab/core"
import { textAt } from "@bitfab/core/integration"
import type { FidelityLog } from "../mocking/fidelity-log"
import { explainBlocked, type NetworkRules, type Traffic } from "../network/index"
import { preview } from "../output/preview"
import type { ReplayOptions } from "../types/options"
import type { FidelityCall } from "../types/results"
import { currentPermission } from "./permissions"

export type NetworkOptions = Pick<ReplayOptions, "mock" | "network">

/** The part of a log that traffic is reported to. */
export type TrafficLog = Pick<FidelityLog, "firstMiss" | "hasAskedModel" | "miss" | "wentOut">

export function guardsNetwork({ mock, network }: NetworkOptions): boolean {
  return mock !== "none" && network !== "open"
}

/** With no port in its URL, a branch has a host of its own, which HTTP drivers also use. */
function branchHost(databaseUrl: string): string {
  const { host, searchParams } = new URL(databaseUrl)
  return host || `${searchParams.get("host")}/.s.PGSQL.${searchParams.get("port") ?? 5432}`
}

export function networkRules(
  client: Tracer,
  options: NetworkOptions,
  log: TrafficLog,
  branchUrl?: string,
): NetworkRules | undefined {
  if (!guardsNetwork(options)) return undefined
  const allowed = typeof options.network === "object" ? options.network.allow : []
  const toCall = ({ name, detail }: Traffic): FidelityCall => ({
    name,
    input: preview(client.codec.encode([detail]).json),
  })
  return {
    allow: branchUrl ? [...allowed, branchHost(branchUrl)] : allowed,
    serviceUrl: client.connection.serviceUrl,
    permission: currentPermission,
    passed(traffic, why) {
      if (why === "model" && log.firstMiss) return log.firstMiss
      log.hasAskedModel ||= why === "model"
      const isListed = why === "unrecorded" || (why === "allowed" && traffic.mayWrite)
      log.wentOut(isListed ? { ...toCall(traffic), at: traffic.at } : undefined)
      return undefined
    },
    blocked(traffic) {
      // A span of its own shows where in the trace the item stopped.
      const span = client.startSpan(undefined, { name: traffic.name, input: [traffic.detail] })
      const call = toCall(traffic)
      const why = explainBlocked(traffic, textAt(call.input, 0, "url"))
      const error = log.miss({ ...call, ...why, spanId: span.id })
      span.end({ error })
      return error
    },
  }
}
