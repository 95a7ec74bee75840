import { Dispatcher, fetch, getGlobalDispatcher, type RequestInit } from "undici"

/** Uses the process's own dispatcher, so that a proxy which Node was told of still applies. */
class PatientDispatcher extends Dispatcher {
  override dispatch(
    options: Dispatcher.DispatchOptions,
    handler: Dispatcher.DispatchHandlers,
  ): boolean {
    return getGlobalDispatcher().dispatch(
      { ...options, headersTimeout: 0, bodyTimeout: 0 },
      handler,
    )
  }
}

const dispatcher = new PatientDispatcher()

/** Waits until its signal aborts. Node's own `fetch` gives up after five minutes of silence. */
export const patientFetch = ((url: string, init: RequestInit) =>
  fetch(url, { ...init, dispatcher })) as unknown as typeof globalThis.fetch
