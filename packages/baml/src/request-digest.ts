import { fieldAt, textAt } from "@bitfab/core/integration"

export function digestOf(text: string): string {
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("hex")
}

/** Stands for one of BAML's `HTTPRequest`s. Its query and headers, which hold the key, are left out. */
export function requestDigest(request: unknown): string | undefined {
  const url = textAt(request, "url")
  const body = fieldAt(request, "body") as { text(): string } | undefined
  return url && body && digestOf(`${url.split("?")[0]}\n${body.text()}`)
}
