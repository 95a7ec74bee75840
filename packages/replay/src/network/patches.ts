// biome-ignore lint/suspicious/noExplicitAny: it stands for methods of every signature.
type Method<This> = (this: This, ...args: any[]) => any

/** Calls the method that was wrapped, by default with the arguments that it was given. */
export type Proceed = (args?: unknown[]) => unknown

/** Everything that the guard has changed in the process, so that all of it can be put back. */
export class Patches {
  private undoSteps: (() => void)[] = []
  private active = true

  /** Puts `around` in front of a method. */
  wrap<This, Args extends unknown[]>(
    holder: object,
    name: string,
    around: (self: This, args: Args, proceed: Proceed) => unknown,
  ): void {
    const methods = holder as Record<string, Method<This>>
    const original = methods[name]
    if (typeof original !== "function") return
    const wasOwn = Object.hasOwn(holder, name)
    const patches = this
    function guarded(this: This, ...args: Args): unknown {
      const proceed = (given: unknown[] = args): unknown => original?.apply(this, given)
      return patches.active ? around(this, args, proceed) : proceed()
    }
    methods[name] = guarded
    this.onRestore(() => {
      // A library that has since wrapped our method keeps it, and it now only passes calls on.
      if (methods[name] !== guarded) return
      if (wasOwn) methods[name] = original
      else delete methods[name]
    })
  }

  /** Puts `value` in a property's place. */
  replace(holder: object, name: string, value: unknown): void {
    const original = Reflect.get(holder, name)
    Reflect.set(holder, name, value)
    this.onRestore(() => {
      if (Reflect.get(holder, name) === value) Reflect.set(holder, name, original)
    })
  }

  subscribe<Message>(channel: string, listener: (message: Message) => void): void {
    const channels = process.getBuiltinModule("node:diagnostics_channel")
    const onMessage = listener as (message: unknown) => void
    channels.subscribe(channel, onMessage)
    this.onRestore(() => channels.unsubscribe(channel, onMessage))
  }

  onRestore(undo: () => void): void {
    this.undoSteps.push(undo)
  }

  restore(): void {
    this.active = false
    for (const undo of this.undoSteps.splice(0).reverse()) undo()
  }
}
