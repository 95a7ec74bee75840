import { kindOfName, looksRandom } from "./credential-names"
import { findRanges } from "./finder"
import { KeyRules } from "./key-rules"
import { looksGenerated } from "./looks-generated"
import { NAME_FINDERS } from "./named-values"
import { URL_FINDER } from "./url-credentials"

/** A secret that an environment variable holds, in one of the ways that it may be written. */
export interface VariableSecret {
  variable: string
  text: string
  /** False for text that could as well be ordinary data, which a trace must keep. */
  isCertain: boolean
}

const MIN_LENGTH = 8
/** Shorter text that a person chose, such as the password "postgres", is also an ordinary word. */
const MIN_CHOSEN_LENGTH = 12

/** Names whose value is a secret even if it is made of words. `SERVICE_KEY` may hold a label. */
const ALWAYS_SECRET = /PASS|PWD|SECRET|TOKEN|MNEMONIC|API_?KEY/i
/** Names that say "credential" on a variable, though not on an object's field. */
const VARIABLE_ONLY = /^KEY$|_PAT$/i
const PATH = /^(?:~?\/|\.{1,2}[/\\]|[A-Z]:\\)|^\S+\.(?:json|pem|key|p8|p12|txt|ya?ml)$/i
/** One key in 64 that is written in base64 starts with a slash. */
const BASE64 = /^[a-z\d+/]{32,}=*$/i
/** A secret manager's name for a secret, or a variable that was never expanded. */
const REFERENCE = /^(?:arn:|projects\/|\$\{)/

const EMBEDDED = [URL_FINDER, ...NAME_FINDERS]
const rules = new KeyRules()

type Found = Omit<VariableSecret, "variable">

function judge(text: string, isNamedSecret: boolean): Found[] {
  const isLong = text.length >= MIN_CHOSEN_LENGTH
  if (text.length < MIN_LENGTH || !(isLong || /\d/.test(text))) return []
  const isCertain = looksGenerated(text) || (isLong && isNamedSecret)
  return isCertain || isNamedSecret || looksRandom(text) ? [{ text, isCertain }] : []
}

function percentDecoded(text: string): string {
  return (
    new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text") ?? text
  )
}

/** The credentials inside a URL or a connection string. */
function embeddedIn(value: string): Found[] {
  return findRanges(EMBEDDED, value, rules).flatMap(([start, end]) => {
    const text = value.slice(start, end)
    const isPassword = value[end] === "@" || /(?:password|pwd)=$/i.test(value.slice(0, start))
    return [text, percentDecoded(text)].flatMap((form) => judge(form, isPassword))
  })
}

function secretsIn(variable: string, value: string): Found[] {
  const embedded = embeddedIn(value)
  const kind = VARIABLE_ONLY.test(variable) ? "ambiguous" : kindOfName(variable.toUpperCase())
  const isUrl = value.includes("://")
  if (kind === "ordinary" || (isUrl && embedded.length > 0) || REFERENCE.test(value))
    return embedded
  if (PATH.test(value) && !(kind === "credential" && BASE64.test(value))) return embedded
  const isNamedSecret = kind === "credential" && ALWAYS_SECRET.test(variable) && !isUrl
  return [...embedded, ...judge(value, isNamedSecret)]
}

/** The secrets in one variable: its value if it is named as a credential, and any inside it. */
export function variableSecrets(variable: string, value: string): VariableSecret[] {
  return secretsIn(variable, value.trim()).flatMap(({ text, isCertain }) => {
    const inUrl = new URLSearchParams({ "": text }).toString().slice(1)
    const forms = new Set([text, inUrl, JSON.stringify(text).slice(1, -1)])
    return Array.from(forms, (form) => ({ variable, text: form, isCertain }))
  })
}
