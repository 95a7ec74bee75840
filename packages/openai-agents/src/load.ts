import { BitfabError, errorMessage, type UserValue } from "@bitfab/core"

// The name is a variable, so that a bundler does not look for a package that may not be installed.
const PACKAGE = ["@openai", "agents"].join("/")

let loading: Promise<UserValue> | undefined

export function loadAgents(): Promise<UserValue> {
  loading ??= import(/* webpackIgnore: true */ /* @vite-ignore */ PACKAGE).catch((error) => {
    throw new BitfabError(
      `${PACKAGE} could not be loaded: ${errorMessage(error)}. Install it; in bundled code, ` +
        "pass { runner: new Runner() } to wrapRun.",
    )
  })
  return loading
}
