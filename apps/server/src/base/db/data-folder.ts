import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  writeFileSync,
} from "node:fs"
import { join } from "node:path"

const DATABASE_FILE = "bitfab.db"

export function databaseFile(dataDir: string): string {
  return join(dataDir, DATABASE_FILE)
}

/** Makes the database's file, private to this user and ignored by git, and returns its path. */
export function prepareDataFolder(dataDir: string): string {
  const file = databaseFile(dataDir)
  if (existsSync(file)) return file

  mkdirSync(dataDir, { recursive: true })
  const gitignore = join(dataDir, ".gitignore")
  if (readdirSync(dataDir).length === 0) {
    chmodSync(dataDir, 0o700)
    writeFileSync(gitignore, "*\n")
  } else {
    // The folder is the user's, so its other files stay as visible as they were.
    appendFileSync(gitignore, `\n/${DATABASE_FILE}*\n`)
  }
  writeFileSync(file, "", { flag: "a", mode: 0o600 })
  return file
}
