/**
 * A hash of a text's length and a few of its characters. Hashing them all, as a Map does, would cost
 * as much as the work that finding the text again saves.
 */
export function sampleHash(text: string): number {
  let hash = text.length
  for (let at = text.length - 1; at > 2; at >>= 1) {
    hash = (Math.imul(hash, 1021) + text.charCodeAt(at)) | 0
  }
  return hash
}
