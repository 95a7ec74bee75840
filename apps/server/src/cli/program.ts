import { Command, InvalidArgumentError, Option } from "commander"
import { version } from "../../package.json"

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) {
    throw new InvalidArgumentError("A port is a number from 0 to 65535.")
  }
  return Number(text)
}

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.")
  return Number(text)
}

function onDatabase(command: Command): Command {
  return command
    .addOption(
      new Option("--data <folder>", "the data folder").default(".bitfab").env("BITFAB_DATA"),
    )
    .addOption(
      new Option("--database-url <url>", "use this PostgreSQL database, and not the folder").env(
        "BITFAB_DATABASE_URL",
      ),
    )
}

function inOrganization(command: Command): Command {
  return onDatabase(command).option("--org <name>", "the organization, if there are several")
}

/** Each command loads its code when it runs, so that none waits for another's. */
export function createProgram(): Command {
  const program = new Command("bitfab")
    .description("Run and administer a Bitfab server.")
    .version(version)
    .showHelpAfterError("Add --help to see the options.")

  onDatabase(program.command("serve"))
    .description("start the server: API, ingestion, judging, MCP and the web app")
    .addOption(
      new Option("--port <number>", "the port; 0 takes a free one")
        .default(4319)
        .argParser(parsePort)
        .env("BITFAB_PORT"),
    )
    .addOption(
      new Option("--host <address>", "the address to listen on")
        .default("127.0.0.1")
        .env("BITFAB_HOST"),
    )
    .action(async (options) => (await import("./serve")).serve(options))

  onDatabase(program.command("backup"))
    .description("copy the database to a new file, while the server runs")
    .argument("<file>")
    .action(async (file, options) => (await import("./backup")).backup(file, options))

  const keys = program.command("keys").description("manage API keys")
  inOrganization(keys.command("create"))
    .description("create a key, and print only the key")
    .addOption(
      new Option("--new-org <name>", "create this organization too").conflicts(["org", "member"]),
    )
    .option("--member <email>", "the key's owner (default: the organization's owner)")
    .option("--name <label>", "what the key is for")
    .action(async (options) => (await import("./keys")).createKey(options))
  inOrganization(keys.command("list"))
    .description("list keys, without their secrets")
    .action(async (options) => (await import("./keys")).listKeys(options))
  inOrganization(keys.command("revoke"))
    .description("revoke a key")
    .argument("<key>", "its id or prefix from `keys list`, or the key itself")
    .action(async (key, options) => (await import("./keys")).revokeKey(key, options))

  const members = program.command("members").description("manage an organization's members")
  inOrganization(members.command("add"))
    .description("add a member")
    .argument("<email>")
    .option("--name <full name>")
    .action(async (email, options) => (await import("./members")).add(email, options))
  inOrganization(members.command("link"))
    .description("print a link that signs a member in, once, within seven days")
    .argument("<member>", 'their email, or "owner"')
    .addOption(
      new Option("--url <address>", "where people reach the server")
        .default("http://127.0.0.1:4319")
        .env("BITFAB_SERVICE_URL"),
    )
    .action(async (member, options) => (await import("./members")).link(member, options))
  inOrganization(members.command("edit"))
    .description("change a member's name or address")
    .argument("<member>", 'their email, or "owner"')
    .option("--name <full name>")
    .option("--email <address>")
    .action(async (member, options) => (await import("./members")).edit(member, options))
  inOrganization(members.command("remove"))
    .description("remove a member, revoke their keys and sign them out")
    .argument("<email>")
    .action(async (member, options) => (await import("./members")).remove(member, options))
  inOrganization(members.command("list"))
    .description("list members")
    .action(async (options) => (await import("./members")).list(options))

  const webhook = program.command("webhook").description("set up the webhook for live failures")
  webhook
    .command("secret")
    .description("print a new value for BITFAB_WEBHOOK_SECRET")
    .action(async () => (await import("./webhook")).printSecret())
  webhook
    .command("test")
    .description("post a signed test message to BITFAB_WEBHOOK_URL")
    .action(async () => (await import("./webhook")).sendTest())

  program
    .command("coverage")
    .description("print what share of recent production a dataset represents, and what it misses")
    .argument("<dataset id>")
    .option("--add", "first add a suggested trace for each missing group")
    .option("--limit <number>", "how many of the newest traces (default: 1000)", parseCount)
    .option("--since <day or time>", "leave out older traces")
    .action(async (id, options) => (await import("./coverage")).showCoverage(id, options))
  program
    .command("import")
    .description("import OTLP, Jaeger, Langfuse, LangSmith or Bitfab files into a running server")
    .argument("<file...>", "JSON or JSON Lines, gzipped or not")
    .option("--function <key>", "the trace function key (default: the root span's name)")
    .action(async (files, options) => (await import("./import")).importFiles(files, options))
  program
    .command("export")
    .description("export a running server's records, or one dataset's, as JSON Lines")
    .option("--dataset <id>", "only what it takes to replay and score this dataset")
    .option("--conversations", "with a dataset, the other turns of its traces' sessions too")
    .option("--output <file>", "write here, gzipped if the name ends in .gz (default: stdout)")
    .action(async (options) => (await import("./export")).exportRecords(options))
  program
    .command("delete")
    .description("delete traces from a running server for good, with their replays")
    .argument("[trace id...]")
    .option("--session <id>", "every trace of this session")
    .action(async (ids, options) => (await import("./delete")).deleteTraces(ids, options))

  return program
}
