import { monotonicMs } from "@bitfab/core/integration"

const FIRST_WAIT_MS = 50
const LONGEST_WAIT_MS = 1000

interface Polling<State> {
  first: State
  read(latest: State): Promise<State>
  isSettled(state: State): boolean
  timeoutMs: number
}

/** Reads again, ever less often, until the state is settled or time is up. Gives the last state. */
export async function poll<State>({
  first,
  read,
  isSettled,
  timeoutMs,
}: Polling<State>): Promise<State> {
  const deadline = monotonicMs() + timeoutMs
  let state = first
  for (let waitMs = FIRST_WAIT_MS; !isSettled(state) && monotonicMs() < deadline; waitMs *= 2) {
    const delayMs = Math.min(waitMs, LONGEST_WAIT_MS, deadline - monotonicMs())
    await new Promise((resolve) => setTimeout(resolve, delayMs))
    state = await read(state)
  }
  return state
}
