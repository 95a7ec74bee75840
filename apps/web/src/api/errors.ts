import { BitfabError, errorMessage } from "@bitfab/api"

/** What a proxy answers when the server behind it is down. */
const GATEWAY_STATUSES = [502, 504]

export function statusOf(error: unknown): number | undefined {
  return error instanceof BitfabError ? error.status : undefined
}

/** Whether a write was refused because its record is no longer as it was shown. */
export function isOutdated(error: unknown): boolean {
  return statusOf(error) === 409
}

function isUnreachable({ status, cause }: BitfabError): boolean {
  return status === undefined ? cause !== undefined : GATEWAY_STATUSES.includes(status)
}

/** "passCriteria" is "Pass criteria". */
function spelledOut(key: string): string {
  const words = key.replace(/\B[A-Z]/g, " $&").toLowerCase()
  return words.charAt(0).toUpperCase() + words.slice(1)
}

function fieldName(path: (string | number)[], form: HTMLFormElement | null | undefined): string {
  const key = path.findLast((part) => typeof part === "string") ?? "the request"
  const control = form?.elements.namedItem(key) as HTMLInputElement | null | undefined
  return control?.labels?.[0]?.textContent ?? spelledOut(key)
}

/** An error in words for a person. The API client's own are for a programmer. */
export function describeError(error: unknown, form?: HTMLFormElement | null): string {
  if (!(error instanceof BitfabError)) return errorMessage(error)
  if (isUnreachable(error)) {
    return "Could not reach the server. Check that it is running, then try again."
  }
  const problems = error.fields?.map(({ path, problem }) => `${fieldName(path, form)}: ${problem}.`)
  return problems ? [...new Set(problems)].join("\n") : error.message
}
