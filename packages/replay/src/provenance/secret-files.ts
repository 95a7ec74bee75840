import type { Git } from "./git"
import { sourceMasker } from "./mask-source"

const SECRET_NAMES = [
  /(^|\/)\.env|\.env$|(^|\/)\.dev\.vars/i,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars)(\.(bak|old|orig))?$/i,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[^/]*$/,
  /(^|\/)\.(ssh|aws|gnupg)\//,
  /(^|\/)\.(npmrc|netrc|pgpass|pypirc|htpasswd|git-credentials)$/,
  /(^|\/)(credentials|secrets?|service[-_]?account[^/]*)\.(json|ya?ml|toml)$/i,
]
const MAX_SECRET_BYTES = 1_000_000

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

async function readSecretFiles(git: Git): Promise<string[]> {
  const { join } = process.getBuiltinModule("node:path")
  const paths = await Promise.all([
    // Ignored files too, but not those in a folder that is wholly untracked, like node_modules.
    git.fields(["ls-files", "-z", "--cached", "--others", "--directory"]),
    git.fields(["ls-files", "-z", "--others", "--exclude-standard"]),
  ])
  return paths
    .flat()
    .filter(hasSecretName)
    .flatMap((path) => readSecret(join(git.folder, path)))
}

/** With no repository, only the environment's secrets are known. */
export async function findLocalSecrets(git: Git | undefined): Promise<LocalSecrets> {
  const files = new Set(git ? await readSecretFiles(git) : [])
  const fromFiles = Array.from(files, (text) =>
    process.getBuiltinModule("node:util").parseEnv(text),
  )
  return {
    isCopy: (contents) => files.has(contents.trim()),
    mask: sourceMasker([globalThis.process?.env ?? {}, ...fromFiles]),
  }
}
