export const TEXT_SLOTS = 4096

/**
 * A text's place in a cache of `TEXT_SLOTS` entries. It hashes the length and a few characters,
 * because hashing them all, as a Map does, would cost as much as the work that the cache saves.
 */
export function slotOf(text: string): number {
  let slot = text.length
  for (let at = text.length - 1; at > 8; at >>= 1) {
    slot = (slot * 31 + text.charCodeAt(at)) % TEXT_SLOTS
  }
  return slot
}
