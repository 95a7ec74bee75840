import { BITFAB_PROGRESS_PREFIX } from "../output/report-progress"

/** The kinds of file that are never part of a code change. */
type ExcludedKind = "data" | "traces" | "credentials"

function extensions(list: string): RegExp {
  return new RegExp(`\\.(?:${list.replace(/\s+/g, "|")})$`, "i")
}

const SOURCE = extensions(
  `[cm]?[jt]sx? vue svelte astro py rb go rs java kt swift cs php c cc cpp h sh bash zsh ps1 css scss
   graphql gql prisma proto tf baml prompt prompty hbs handlebars mustache j2 jinja2? njk liquid ejs`,
)
const DATA = extensions("csv tsv jsonl ndjson log out har tfstate dump eml mbox snap map")

const UUID = String.raw`[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}`
/** A trace's id under its usual keys, or the link that every report of a replay has. */
const TRACE_MARK = new RegExp(
  String.raw`(?:trace_?id|experimentId)\\?["']?\s?[:=]\s?\\?["']?${UUID}|/(?:experiments|traces)/${UUID}|${BITFAB_PROGRESS_PREFIX}\{|^Dry run: \d`,
  "im",
)
const ASSIGNMENT = /^\s*(?:export\s+)?[A-Za-z_]\w*=/
const BLANK_OR_COMMENT = /^\s*(?:#|$)/
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/

/** Whether a file does nothing but set environment variables, whatever it is called. */
function isEnvironmentFile(text: string): boolean {
  const lines = text.split("\n").filter((line) => !BLANK_OR_COMMENT.test(line))
  const setsVariables = lines.some((line) => /^\s*(?:export\s|[A-Z_][A-Z\d_]*=)/.test(line))
  return setsVariables && lines.every((line) => ASSIGNMENT.test(line))
}

/** Terraform's state holds every secret of the resources that it describes. */
function isTerraformState(text: string): boolean {
  return text.includes('"terraform_version"') && text.includes('"lineage"')
}

/** What a file is, if it is something other than source, a prompt or configuration. */
export function excludedKind(path: string, text: string): ExcludedKind | undefined {
  if (PRIVATE_KEY.test(text) || isEnvironmentFile(text)) return "credentials"
  if (SOURCE.test(path)) return undefined
  if (isTerraformState(text)) return "credentials"
  if (TRACE_MARK.test(text)) return "traces"
  return DATA.test(path) ? "data" : undefined
}

const PROMPT_OR_CONFIG = /(?:^|[/._-])(?:prompt|instruction|template|skill|config)s?[/._-]/i

/** Whether a path says that it holds source, a prompt or configuration, and is not a tool's own. */
export function isNamedAsCode(path: string): boolean {
  return SOURCE.test(path) || (PROMPT_OR_CONFIG.test(path) && !/(?:^|\/)\./.test(path))
}

/** Pathspecs for the files that could load a document. */
export const LOADER_PATHSPECS = ["*.[jt]s", "*.[jt]sx", "*.[cm][jt]s", "*.py"]
