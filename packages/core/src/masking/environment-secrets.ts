import { shared } from "../runtime/shared"
import { type VariableSecret, variableSecrets } from "./variable-secrets"

/** A process that keeps changing a variable forgets its oldest values past this many. */
const MAX_SECRETS = 1024

const environment = shared("environmentSecrets", () => ({
  values: new Map<string, string>(),
  secrets: undefined as readonly VariableSecret[] | undefined,
  late: [] as readonly VariableSecret[],
}))

/**
 * Reads the environment again, which is too slow to do for each span. A secret stays on the list
 * after its variable has changed, since a queued span may still hold it.
 */
export function readEnvironmentSecrets(): readonly VariableSecret[] {
  const { values, secrets, late } = environment
  const found: VariableSecret[] = []
  for (const [variable, value] of Object.entries(globalThis.process?.env ?? {})) {
    // A bundler's stand-in for the environment may hold other types.
    if (typeof value !== "string" || values.get(variable) === value) continue
    values.set(variable, value)
    found.push(...variableSecrets(variable, value).filter(({ isCertain }) => isCertain))
  }
  if (secrets && found.length === 0) return secrets
  if (secrets) environment.late = [...late, ...found].slice(-MAX_SECRETS)
  environment.secrets = [...(secrets ?? []), ...found].slice(-MAX_SECRETS)
  return environment.secrets
}

/** The secrets as of the last reading. It is the same array until a reading finds a new one. */
export function environmentSecrets(): readonly VariableSecret[] {
  return environment.secrets ?? readEnvironmentSecrets()
}

/** The secrets that the first reading did not find. Text that was masked early may hold them. */
export function lateSecrets(): readonly VariableSecret[] {
  return environment.late
}
