import { MASK } from "@bitfab/core"
import { maskCredentials } from "@bitfab/core/integration"
import type { Git } from "./git"

const SECRET_NAMES = [
  /(^|\/)\.env|\.env$|(^|\/)\.dev\.vars/i,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars)(\.(bak|old|orig))?$/i,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[^/]*$/,
  /(^|\/)\.(ssh|aws|gnupg)\//,
  /(^|\/)\.(npmrc|netrc|pgpass|pypirc|htpasswd|git-credentials)$/,
  /(^|\/)(credentials|secrets?|service[-_]?account[^/]*)\.(json|ya?ml|toml)$/i,
]
const MAX_SECRET_BYTES = 1_000_000
/** A shorter value, such as the password "postgres", is also an ordinary word in code. */
const MIN_KNOWN_LENGTH = 12

/** The secrets that are on this machine, for recognising them where nothing else gives them away. */
export interface LocalSecrets {
  /** Whether a file is a copy of a secret one, or the file that one links to. */
  isCopy(contents: string): boolean
  /** Masks the credentials in a text, and the values of credential variables wherever they are. */
  mask(text: string): string
}

export function hasSecretName(path: string): boolean {
  return SECRET_NAMES.some((pattern) => pattern.test(path))
}

function readSecret(path: string): string[] {
  const fs = process.getBuiltinModule("node:fs")
  try {
    const stats = fs.statSync(path)
    if (!stats.isFile() || stats.size > MAX_SECRET_BYTES) return []
    return [fs.readFileSync(path, "utf8").trim()].filter(Boolean)
  } catch {
    // The file is deleted, a broken link or unreadable, so it has no contents to recognise.
    return []
  }
}

/** The values of the variables that are named as credentials, longest first. */
function credentialValues(variables: NodeJS.Dict<string>[]): string[] {
  return variables
    .flatMap(Object.entries)
    .filter(([name, value]) => {
      const masked = JSON.parse(maskCredentials(JSON.stringify({ [name]: value })))
      return value.length >= MIN_KNOWN_LENGTH && masked[name] === MASK
    })
    .map(([, value]) => value)
    .sort((a, b) => b.length - a.length)
}

export async function findLocalSecrets(git: Git): Promise<LocalSecrets> {
  const { join } = process.getBuiltinModule("node:path")
  const { parseEnv } = process.getBuiltinModule("node:util")
  const paths = await Promise.all([
    // Ignored files too, but not those in a folder that is wholly untracked, like node_modules.
    git.fields(["ls-files", "-z", "--cached", "--others", "--directory"]),
    git.fields(["ls-files", "-z", "--others", "--exclude-standard"]),
  ])
  const files = new Set(
    paths
      .flat()
      .filter(hasSecretName)
      .flatMap((path) => readSecret(join(git.folder, path))),
  )
  const values = credentialValues([process.env, ...Array.from(files, (text) => parseEnv(text))])
  return {
    isCopy: (contents) => files.has(contents.trim()),
    mask: (text) => maskCredentials(values.reduce((rest, one) => rest.replaceAll(one, MASK), text)),
  }
}
