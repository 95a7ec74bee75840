const MAX_FRAMES = 50

/** An error's stack without the message that opens it, which the user's masking may have to hide. */
export function stackFrames(error: unknown): string | undefined {
  try {
    if (!(error instanceof Error) || typeof error.stack !== "string") return undefined
    const frames = error.stack.replace(error.message, "").match(/^ +at .+$/gm)
    return frames?.slice(0, MAX_FRAMES).join("\n")
  } catch {
    return undefined
  }
}
