import { type Finder, findPattern, matchAt, type Range } from "./finder"

// A token's prefix stays. It says what kind of key was there, and a replay can still tell the
// string from one that was masked whole.

/** The start of a word, which may follow an escape such as `\n` or `%20`. */
const START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]|%[\dA-F]{2}))`

/** Prefixes that only credentials have. */
const DISTINCT_PREFIXES = `sk-proj- sk-svcacct- sk-admin- sk-ant- sk-or- sk-lf- sk_live_ sk_test_
  rk_live_ rk_test_ whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxa- xoxb- xoxe- xoxp- xoxr-
  xoxs- xapp- shpat_ shpca_ shppa_ shpss_ lin_api_ lsv2_ dop_v1_ pscale_tkn_ pscale_pw_ sb_secret_
  sntrys_ sntryu_ sq0atp- sq0csp- dckr_pat_ GOCSPX- PMAK- NRAK- AGE-SECRET-KEY-`.split(/\s+/)
/** Prefixes that ordinary names have too, so what follows them must look generated. */
const COMMON_PREFIXES =
  "bf_ sk- sk_ hf_ npm_ pypi- gsk_ xai- pplx- r8_ tvly- pcsk_ nvapi- ntn_ sbp_ pul- rubygems_".split(
    " ",
  )
const PREFIXES = [...DISTINCT_PREFIXES, ...COMMON_PREFIXES]
const FIRST_WORDS = [...new Set(PREFIXES.map((prefix) => prefix.split(/[-_]/)[0]))]
const PREFIXED_WORD = new RegExp(String.raw`(?<=${START}(${FIRST_WORDS.join("|")}))[\w-]+`, "y")

function isTokenBody(body: string): boolean {
  const hasDigit = /\d/.test(body)
  const isMixed = /[a-z]/.test(body) && /[A-Z]/.test(body)
  if (/[a-z\d]{20}/i.test(body) && (hasDigit || body.length >= 32)) return true
  return isMixed && body.length >= (hasDigit ? 20 : 32)
}

function findPrefixedToken(text: string, at: number): Range | undefined {
  const match = matchAt(PREFIXED_WORD, text, at)
  if (!match) return undefined
  const word = match[1] + match[0]
  const prefix = PREFIXES.find((candidate) => word.startsWith(candidate))
  if (!prefix) return undefined
  const body = word.slice(prefix.length)
  const isToken = DISTINCT_PREFIXES.includes(prefix) ? body.length >= 8 : isTokenBody(body)
  const end = at + match[0].length
  return isToken ? [end - body.length, end] : undefined
}

const KEY_HEADER = /(?<=-----BEGIN [A-Z\d ]{0,30})PRIVATE KEY(?: BLOCK)?-----(?:\s|\\+[rn]){0,8}/y
const KEY_BODY = /[\w+/=\s\\:,.()]*/y
const KEY_BODY_START = /[\w+/=]{6}|Proc-Type/y

/** The body of a PEM block. It runs to the footer, or as far as it goes in text that was cut off. */
function findPrivateKey(text: string, at: number): Range | undefined {
  if (!matchAt(KEY_HEADER, text, at)) return undefined
  const start = KEY_HEADER.lastIndex
  if (!matchAt(KEY_BODY_START, text, start)) return undefined
  let end = start
  // An encrypted key has header lines with single dashes in them.
  do end += (matchAt(KEY_BODY, text, end)?.[0].length ?? 0) + 1
  while (text[end - 1] === "-" && text[end] !== "-")
  end--
  while (text[end - 1] === "\\") end--
  return [start, end]
}

/** A token that starts with `prefix`. The search is for the prefix from its first capital on. */
function format(prefix: string, body: string): Finder {
  const split = prefix.search(/[A-Z]/)
  const anchor = prefix.slice(split)
  const source = `(?<=${START}${prefix.slice(0, split)})${anchor.replace(".", "\\.")}(${body})`
  const pattern = new RegExp(source, "y")
  return { anchor, find: (text, at) => findPattern(pattern, text, at) }
}

/** Not followed by more base64, in which any few letters turn up by chance. */
const END = String.raw`(?![\w+/=-])`

/** Credentials that can be told by their own form, wherever they stand. */
export const TOKEN_FINDERS: Finder[] = [
  { anchor: "-", find: findPrefixedToken },
  { anchor: "_", find: findPrefixedToken },
  { anchor: "PRIVATE KEY", find: findPrivateKey },
  // AWS access keys, Google API keys, SendGrid keys and JSON Web Tokens.
  format("AKIA", String.raw`[A-Z\d]{16}(?!\w)`),
  format("ASIA", String.raw`(?=[A-Z]{0,15}\d)[A-Z2-7]{16}(?!\w)`),
  format("AIza", String.raw`[\w-]{30,40}${END}`),
  format("SG.", String.raw`[\w-]{22}\.[\w-]{43}`),
  format("eyJ", String.raw`[\w-]+\.eyJ[\w-]+\.[\w-]*`),
]
