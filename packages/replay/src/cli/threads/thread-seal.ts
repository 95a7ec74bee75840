// Seals the thread that loads this file, before any of the app's code runs in it.
import { BroadcastChannel } from "node:worker_threads"
import { MockMissError } from "../../errors"
import { getOrCreate } from "../../get-or-create"
import { explainInThread } from "../../mocking/explain-miss"
import { explainBlocked, type NetworkRules } from "../../network/index"
import { currentPermission, keepsRealDate } from "../../seal/permissions"
import { Seal } from "../../seal/seal"
import { SharedValue } from "./shared-value"
import { linkNewThreads, type ThreadReport, type ThreadRules, takeLink } from "./thread-link"

type Report = (report: ThreadReport) => undefined

/** The process describes the traffic, since only its tracer knows what the app masks. */
function reportingRules(
  network: NonNullable<ThreadRules["network"]>,
  report: Report,
): NetworkRules {
  return {
    ...network,
    permission: currentPermission,
    passed: (traffic, why) => report({ type: "passed", traffic, why }),
    blocked(traffic) {
      report({ type: "blocked", traffic })
      return new MockMissError({ name: traffic.name, ...explainBlocked(traffic) })
    },
  }
}

class ThreadSeal extends Seal {
  protected override explainStray = explainInThread

  constructor(rules: SharedValue<ThreadRules>, report: Report) {
    super("all", {
      get mock() {
        return rules.read().mock
      },
    })
    const networks = new WeakMap<object, NetworkRules>()
    Object.defineProperty(this.strays, "network", {
      get() {
        const { network } = rules.read()
        return network && getOrCreate(networks, network, () => reportingRules(network, report))
      },
    })
    this.strays.dateMs = (realMs) => (keepsRealDate() ? realMs : realMs + rules.read().dateOffsetMs)
    this.witnesses.endStartUp()
    this.watch({
      miss: (miss) => report({ type: "miss", miss }),
      wentOut: () => report({ type: "wentOut" }),
      assumed: () => report({ type: "assumed" }),
    })
  }
}

const link = takeLink()
const channel = new BroadcastChannel(link.channel)
channel.unref()
new ThreadSeal(new SharedValue(link.rules), (report) => void channel.postMessage(report))
linkNewThreads(() => link)
