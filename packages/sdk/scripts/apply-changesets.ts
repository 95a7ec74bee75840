// Turns the pending changesets into a version. The packages share it, and so share one changelog.
import { execSync } from "node:child_process"
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"

const CHANGELOG = "CHANGELOG.md"
const TITLE = "# Changelog\n"

interface Change {
  /** From the file's name. */
  title: string
  text: string
  isFix: boolean
}

const read = (file: string): string => readFileSync(file, "utf8")

function readChange(file: string): Change {
  const [, bumps = "", ...body] = read(`.changeset/${file}`).split(/^---$/m)
  const words = file.replace(/\.md$/, "").replaceAll("-", " ")
  return {
    title: words.charAt(0).toUpperCase() + words.slice(1),
    text: body.join("---").trim(),
    isFix: !/minor|major/.test(bumps),
  }
}

function describe(version: string, changes: Change[]): string {
  const sections = changes
    .filter(({ isFix }) => !isFix)
    .map(({ title, text }) => (changes.length > 1 ? `### ${title}\n\n${text}` : text))
  const fixes = changes.filter(({ isFix }) => isFix).map(({ text }) => text)
  const blocks = [
    `## ${version}`,
    ...sections,
    ...(fixes.length > 0 ? ["### Fixes", ...fixes] : []),
  ]
  return `${blocks.join("\n\n")}\n`
}

const changes = readdirSync(".changeset")
  .filter((file) => file.endsWith(".md"))
  .map(readChange)
if (changes.length === 0) throw new Error("There is no changeset to apply.")
execSync("changeset version", { stdio: "inherit" })

// Changesets leaves out the root package, which a git install gives.
const { version } = JSON.parse(read("packages/sdk/package.json"))
execSync(`npm pkg set version=${version}`)
const earlier = existsSync(CHANGELOG) ? read(CHANGELOG).slice(TITLE.length) : ""
writeFileSync(CHANGELOG, `${TITLE}\n${describe(version, changes)}${earlier}`)
