import { looksRandom } from "./credential-names"
import { type Finder, matchAt, type Range } from "./finder"

/** `user:password@` or `token@`. A password may itself hold an `@`. */
const USER_INFO = /:\/\/([^\s/?#:"'<>@]*(?:@[^\s/?#:"'<>@]*)?)(?::([^\s/?#"<>]*))?@/y
/** Webhooks whose address is the credential: Slack's, Discord's and a Telegram bot's. */
const SECRET_PATH =
  /:\/\/(?:hooks\.slack\.com\/(?:services|triggers|workflows)\/\w+\/\w+\/|discord(?:app)?\.com\/api\/webhooks\/\d+\/|api\.telegram\.org\/bot\d+:)([\w/-]*[\w-]{16}(?=\/)|[\w/-]+)/y
/** A variable that stands for the password in a template. */
const VARIABLE = /^(?:\$\{|\{|\$[A-Z_]+$)/

/** Finds a credential in the URL whose `://` is at `at`. Its query is left to the search by name. */
function findInUrl(text: string, at: number): Range | undefined {
  const path = matchAt(SECRET_PATH, text, at)?.[1]
  if (path) return [SECRET_PATH.lastIndex - path.length, SECRET_PATH.lastIndex]
  const [whole, user = "", password] = matchAt(USER_INFO, text, at) ?? []
  if (!whole) return undefined
  const end = at + whole.length - 1
  const userIsKey =
    password === "" || (user.length >= 20 && /^[\w-]+$/.test(user) && /\d/.test(user))
  if (userIsKey && looksRandom(user)) return [at + 3, end]
  return password && !VARIABLE.test(password) ? [end - password.length, end] : undefined
}

export const URL_FINDER: Finder = { anchor: "://", find: findInUrl }
