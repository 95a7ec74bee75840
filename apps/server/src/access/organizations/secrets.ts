import { hash, randomBytes } from "node:crypto"

export function newSecret(): string {
  return randomBytes(32).toString("base64url")
}

/** A fast hash is enough: secrets are random, so there is no dictionary to try. */
export function hashSecret(secret: string): string {
  return hash("sha256", secret)
}
