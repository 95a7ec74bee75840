// These hashes only find candidates, which are then compared in full.

const double = new Float64Array(1)
const doubleWords = new Int32Array(double.buffer)

export function mix(hash: number, next: number): number {
  const product = Math.imul(hash ^ next, 0x9e3779b1)
  return product ^ (product >>> 15)
}

export function hashText(text: string): number {
  let hash = text.length
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash, 1021) ^ text.charCodeAt(at)
  return hash
}

/** For a number, a boolean or null. */
export function hashScalar(value: unknown): number {
  double[0] = typeof value === "number" ? value : value === null ? 0.1 : value ? 0.2 : 0.3
  return mix(doubleWords[0] as number, 1) ^ (doubleWords[1] as number)
}
