/**
 * What a name says about the text under it. An "ambiguous" name, such as `token`, is also given to
 * ordinary data, so its text is masked only if it looks random. A "header", such as `cookie`,
 * holds a credential when it is text, and is ambiguous when it is an object.
 */
export type NameKind = "ordinary" | "ambiguous" | "header" | "credential"

/** A pattern for names, in snake case, that end in one of `nouns` after one of `qualifiers`. */
function qualified(qualifiers: string, nouns: string): RegExp {
  return new RegExp(`(?:^|_)(?:${qualifiers.replace(/\s+/g, "|")})_?(?:${nouns})$`)
}

const CREDENTIAL = [
  /(?:pass_?(?:word|phrase|code)|passwd|secret|credential|api_?key)s?$/,
  /(?:^|_)(?:jwt|bearer|creds|mnemonic|phpsessid|connect_sid)$/,
  qualified(
    `access refresh id auth oauth bearer api session bot secret private security identity csrf xsrf
     app user admin service personal deploy reset sas jwt github gh gitlab slack npm hf vault`,
    "tokens?",
  ),
  qualified(
    `secret private access signing encryption master license subscription auth admin account app
     application client consumer service role ssh deploy hmac shared webhook functions openai
     anthropic gemini stripe bitfab`,
    "keys?",
  ),
  qualified(
    "db database pg mysql postgres redis mongo smtp mail ftp proxy admin root user",
    "pass|pwd",
  ),
]
const HEADER = /(?:^|^x_|(?:proxy|http|headers?|set)_?)(?:authorization|cookie)$/
const AMBIGUOUS = /token$|^tokens$|(?:^|_)(?:auth|authorization|cookies?|pwd|csrf|xsrf)$|^pass$/
/** Tokens and keys that give access to nothing. */
const HARMLESS = qualified(
  `page next prev previous continuation cursor pagination paging sync delta resume idempotency
   request client cancel cancellation stop start end eos bos pad first last input output max
   public publishable primary foreign partition sort cache object project`,
  "token|key",
)
/** A flag or a label, such as `hasPassword`. */
const QUESTION = /^(?:is|has|use|uses|needs|requires|show|forgot)_/
/** Words that say which form or copy of a credential this is, as in `SecretString`. */
const TRAILING_WORDS =
  /(?:_(?:value|string|plain|raw|hash|base|b64|base64|hex|pem|json|header|confirm|confirmation|old|new|prod|production|staging|dev|test|live|v?\d)|\d)+$/
const MAX_NAME_LENGTH = 64

/** Fields that describe a credential, or its schema, and are not part of it. */
const DESCRIPTIVE =
  /(?:^|_)(?:id|name|username|user|login|email|type|kind|method|scheme|provider|scopes?|region|host|domain|path|url|uri|arn|version|status|label|symbol|address|message|at|date|expires|expiry|expiration|title|description|format|pattern|required|enum|properties|ref)$/
/** Fields that hold the credential itself. */
const HOLDER = /^(?:value|key|pass|pwd|token)$/

function toSnakeCase(name: string): string {
  return name
    .slice(-MAX_NAME_LENGTH)
    .replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z]{2})/g, "$1$2_")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^_|_$/g, "")
}

// Every name above holds one of these. Most keys do not, and are spared the work.
const STEM = /pass|pwd|secret|cred|key|token|auth|cookie|jwt|bearer|mnemonic|sid|[cx]srf/i

export function kindOfName(name: string): NameKind {
  // A key that is a sentence, such as "How do I reset my password?", names no credential.
  if (!STEM.test(name) || name.split(" ", 4).length > 3) return "ordinary"
  const words = toSnakeCase(name).replace(TRAILING_WORDS, "")
  if (QUESTION.test(words)) return "ordinary"
  if (CREDENTIAL.some((pattern) => pattern.test(words))) return "credential"
  if (HEADER.test(words)) return "header"
  if (HARMLESS.test(words)) return "ordinary"
  const isVariable = /^[A-Z\d_]+$/.test(name) && /_(?:key|token|pass)$/.test(words)
  return isVariable || AMBIGUOUS.test(words) ? "ambiguous" : "ordinary"
}

/** Names that are credentials in a URL's query: API keys and signatures. */
const PARAMETER = /^(?:key|token|auth|appid|sig|(?:x-\w+-|oauth_)?signature)$/i
/** What those names hold in ordinary URLs: a short word, a number, or a ticket such as `OPS-12`. */
const ORDINARY_PARAMETER = /^(?:[a-z]{0,7}|\d{1,5}|[A-Z]+-\d+)$/
const MIN_OAUTH_CODE_LENGTH = 20

/** Whether a query parameter is a credential, though its name would not say so as a key. */
export function isCredentialParameter(name: string, value: string): boolean {
  if (name === "code") return value.length >= MIN_OAUTH_CODE_LENGTH
  return PARAMETER.test(name) && !ORDINARY_PARAMETER.test(value)
}

/** The kind of a field of an object that is itself under a name of the kind `enclosing`. */
export function kindOfInnerName(name: string, enclosing: NameKind): NameKind {
  const words = toSnakeCase(name)
  if (DESCRIPTIVE.test(words)) return "ordinary"
  if (HOLDER.test(words)) return "credential"
  return enclosing === "header" ? "ambiguous" : enclosing
}

/** Whether text could be a generated secret, and is not a word, a sentence or a path. */
export function looksRandom(text: string): boolean {
  if (text.length < 6 || /\s|^[/~]/.test(text)) return false
  if (text.length >= 16) return true
  return /[a-z]/i.test(text) && (/\d/.test(text) || (text.length >= 10 && /[-_]/.test(text)))
}
