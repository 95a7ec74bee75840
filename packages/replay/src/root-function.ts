import { BitfabError, type Tracer, type UserFunction } from "@bitfab/core"
import { getWrappedKey } from "@bitfab/core/integration"

/** Calls the user's function as the root of a trace, and reads its result to the end. */
export type RootFunction = (args: unknown[]) => Promise<unknown>

async function runGenerator(generator: Generator | AsyncGenerator): Promise<unknown> {
  const yielded: unknown[] = []
  let step = await generator.next()
  for (; !step.done; step = await generator.next()) yielded.push(step.value)
  return { yielded, return: step.value }
}

/** A lazy result does its work only as it is read, and here there is no caller to read it. */
async function readToEnd(result: unknown): Promise<unknown> {
  if (typeof result !== "object" || result === null) return result
  const tag = Reflect.get(result, Symbol.toStringTag)
  if (tag === "Generator" || tag === "AsyncGenerator") return runGenerator(result as Generator)
  if (tag === "Response" && !(result as Response).bodyUsed) {
    await (result as Response).clone().arrayBuffer()
  }
  if (!(Symbol.asyncIterator in result) || Reflect.get(result, "locked")) return result
  const chunks: unknown[] = []
  for await (const chunk of result as AsyncIterable<unknown>) chunks.push(chunk)
  return chunks
}

export function checkRootFunction(traceFunctionKey: string, fn: UserFunction): void {
  if (typeof fn !== "function") {
    throw new BitfabError(`Pass the function to run for "${traceFunctionKey}" after its key.`)
  }
  const wrappedKey = getWrappedKey(fn)
  if (wrappedKey === undefined || wrappedKey === traceFunctionKey) return
  throw new BitfabError(
    `This function is traced under the key "${wrappedKey}", not "${traceFunctionKey}". Use that key, or pass the unwrapped function.`,
  )
}

export function checkKey(traceFunctionKey: string): void {
  if (typeof traceFunctionKey !== "string" || traceFunctionKey.trim() === "") {
    throw new BitfabError('The trace function key must be a name, such as "support-agent".')
  }
}

/** A wrapped function makes its own root span. A plain one gets a root named after the key. */
export function toRootFunction(client: Tracer, key: string, fn: UserFunction): RootFunction {
  checkKey(key)
  checkRootFunction(key, fn)
  const call: RootFunction = async (args) => readToEnd(await fn(...args))
  if (getWrappedKey(fn) !== undefined) return call
  return async (args) => {
    // Not `withSpan`, which would refuse a `withTrace` beneath it.
    const span = client.startSpan(key, { name: key, input: args })
    try {
      const output = await span.run(() => call(args))
      span.end({ output })
      return output
    } catch (error) {
      span.end({ error })
      throw error
    }
  }
}
