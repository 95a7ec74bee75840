import ky, { HTTPError, type Options } from "ky"
import type { NeonSettings } from "../settings"

/** Locked by another operation, rate limited, unavailable: Neon has not acted on the request. */
const SAFE_TO_REPEAT = [423, 429, 503]

export class NeonError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}

/** Requests a path beneath the project's, and returns the body. */
export type NeonApi = <Body>(
  method: "GET" | "POST" | "DELETE",
  path: string,
  options: Pick<Options, "json" | "searchParams" | "signal">,
) => Promise<Body>

function mayRepeat(method: string, error: Error): boolean {
  // After a lost answer a write may have happened, so only a read is sent again.
  if (!(error instanceof HTTPError)) return method === "GET" && error.name !== "AbortError"
  return SAFE_TO_REPEAT.includes(error.response.status)
}

async function toNeonError({ response }: HTTPError<{ message?: string }>): Promise<NeonError> {
  const { message = response.statusText } = await response
    .json()
    .catch(() => ({ message: undefined }))
  return new NeonError(response.status, `Neon answered ${response.status}: ${message}`)
}

export function neonApi({ NEON_API_URL, NEON_API_KEY, NEON_PROJECT_ID }: NeonSettings): NeonApi {
  const client = ky.create({
    prefixUrl: NEON_API_URL,
    headers: { authorization: `Bearer ${NEON_API_KEY}` },
    timeout: 30_000,
  })
  return async (method, path, options) => {
    try {
      return await client(`projects/${NEON_PROJECT_ID}${path}`, {
        ...options,
        method,
        retry: {
          limit: 8,
          methods: [method.toLowerCase()],
          backoffLimit: 10_000,
          jitter: true,
          shouldRetry: ({ error }) => !options.signal?.aborted && mayRepeat(method, error),
        },
      }).json()
    } catch (error) {
      throw error instanceof HTTPError ? await toNeonError(error) : error
    }
  }
}
