import { hash } from "node:crypto"
import { HttpError } from "./errors"

/** Made from a record's content, so that no writer has to remember to raise it. */
export function versionOf(...content: unknown[]): string {
  return hash("sha256", JSON.stringify(content)).slice(0, 12)
}

/** Compare under the record's lock. A write that expects no version is never outdated. */
export function isOutdated(expected: string | undefined, actual: string): boolean {
  return expected !== undefined && expected !== actual
}

/** `what` starts the sentence, and `present` is a sentence on how the record stands now. */
export function changedSinceRead(what: string, present: string): HttpError {
  const message = `${what} has changed since you read it. ${present} Check it, then try again.`
  return new HttpError(409, message)
}
