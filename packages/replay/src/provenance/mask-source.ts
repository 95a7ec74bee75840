import { MASK } from "@bitfab/core"
import { looksGenerated, TextMasker, variableSecrets } from "@bitfab/core/integration"

/** A value under a name such as `key`, `crmKey` or `signature`, with or without quotes. */
const UNDER_KEY =
  /((?:key|token|auth|sig|signature|salt)s?\\?["']?\]?[ \t]{0,16}[:=]\s{0,16}\[?\\?["'`]?)([\w+/=.~-]{12,}\(?)/gi
/** A string that is one long word, whatever it is called. */
const QUOTED_WORD = /(["'`])([\w+/=-]{20,})(?=\1)/g

/** A function's name, such as `base64ToUint8Array`, can look generated too. */
function isGeneratedValue(value: string): boolean {
  return !value.endsWith("(") && looksGenerated(value)
}

function isKeyLike(word: string): boolean {
  const runs = word.match(/[a-z\d]{16,}/gi) ?? []
  return runs.some((run) => /[a-z]/.test(run) && /[A-Z]/.test(run) && looksGenerated(run))
}

/**
 * Makes the function that masks a file of the code change. Nothing is matched on those, so it also
 * masks what a trace keeps: any value that may be a variable's secret, and text that looks like a key.
 */
export function sourceMasker(environments: NodeJS.Dict<string>[]): (text: string) => string {
  const secrets = environments
    .flatMap((variables) => Object.entries(variables))
    .flatMap(([variable, value = ""]) => variableSecrets(variable, value))
  const masker = new TextMasker(undefined, secrets)
  return (text) =>
    masker
      .mask(text)
      .replace(UNDER_KEY, (all, name, value) => (isGeneratedValue(value) ? name + MASK : all))
      .replace(QUOTED_WORD, (all, quote, word) => (isKeyLike(word) ? quote + MASK : all))
}
