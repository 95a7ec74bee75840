interface GitOptions {
  input?: string
  /** An undefined value unsets the variable. */
  env?: Record<string, string | undefined>
}

/** The input of a command that reads one value from each line. */
export function asLines(values: string[]): string {
  return values.map((value) => `${value}\n`).join("")
}

/** Runs git in one folder. */
export class Git {
  constructor(readonly folder: string) {}

  /** The repository around the working directory; undefined with none, or with no git at all. */
  static async find(cwd?: string): Promise<Git | undefined> {
    if (!globalThis.process?.getBuiltinModule) return undefined
    const root = await new Git(cwd ?? process.cwd()).line(["rev-parse", "--show-toplevel"])
    return root ? new Git(root) : undefined
  }

  /** What the command printed, or undefined if it failed. */
  bytes(args: string[], { input, env }: GitOptions = {}): Promise<Buffer | undefined> {
    const { execFile } = process.getBuiltinModule("node:child_process")
    const options = {
      cwd: this.folder,
      env: { ...process.env, GIT_OPTIONAL_LOCKS: "0", ...env },
      encoding: "buffer" as const,
      maxBuffer: 1024 ** 3,
    }
    return new Promise((resolve) => {
      const child = execFile("git", args, options, (error, out) => resolve(error ? undefined : out))
      // Git may end without reading its input; the callback reports how it ended.
      child.stdin?.on("error", () => {}).end(input)
    })
  }

  async line(args: string[], options?: GitOptions): Promise<string | undefined> {
    return (await this.bytes(args, options))?.toString().replace(/\n$/, "") || undefined
  }

  async lines(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.line(args, options))?.split("\n") ?? []
  }

  /** The fields of a command run with `-z`, which is the only way to get any file name intact. */
  async fields(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.bytes(args, options))?.toString().split("\0").slice(0, -1) ?? []
  }

  /** The contents of these blobs by id, read by one process. */
  async blobs(ids: string[]): Promise<Map<string, Buffer>> {
    const output = await this.bytes(["cat-file", "--batch=%(objectsize)"], { input: asLines(ids) })
    const blobs = new Map<string, Buffer>()
    if (!output) return blobs
    let position = 0
    for (const id of ids) {
      const start = output.indexOf("\n", position) + 1
      const bytes = output.subarray(start, start + Number(output.toString("utf8", position, start)))
      position = start + bytes.length + 1
      blobs.set(id, bytes)
    }
    return blobs
  }
}
