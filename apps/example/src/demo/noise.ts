import { createHash } from "node:crypto"

/** With this seed, two tickets that were recorded without a slip have one in their first replay. */
const SEED = 1896
const SLIP_RATE = 0.3

/**
 * Returns a function that draws whether the model slips. Each key has a sequence of its own, so the
 * order in which different keys are drawn changes nothing.
 */
export function createNoise(): (key: string) => boolean {
  const draws = new Map<string, number>()
  return (key) => {
    const draw = draws.get(key) ?? 0
    draws.set(key, draw + 1)
    const hash = createHash("sha256").update(`${SEED} ${key} ${draw}`).digest()
    return hash.readUInt32BE() / 2 ** 32 < SLIP_RATE
  }
}
