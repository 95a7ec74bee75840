import { execFileSync } from "node:child_process"
import { chmodSync, chownSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import {
  bins,
  ingestTrace,
  queryPostgres,
  runNode,
  startPostgres,
  startTestServer,
  withDatabaseName,
} from "@bitfab/test-support"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { openDatabase } from "./open-database"

/** Makes an authority and a certificate from it, and lets clients in only over TLS. */
function requireTls(folder) {
  const request = (args) =>
    execFileSync("openssl", `req -x509 -newkey rsa:2048 -nodes -days 1 ${args}`.split(" "), {
      cwd: folder,
      stdio: "pipe",
    })
  request("-subj /CN=authority -keyout ca.key -out ca.pem")
  request(
    "-subj /CN=db -addext subjectAltName=IP:127.0.0.1 -CA ca.pem -CAkey ca.key -keyout db.key -out db.pem",
  )
  const [key, rules] = [join(folder, "db.key"), join(folder, "hba.conf")]
  const { uid, gid } = statSync(folder)
  chownSync(key, uid, gid)
  chmodSync(key, 0o600)
  writeFileSync(rules, "hostssl all all 127.0.0.1/32 scram-sha-256\n")
  return { ssl: "on", ssl_cert_file: join(folder, "db.pem"), ssl_key_file: key, hba_file: rules }
}

const cluster = await startPostgres(requireTls)
afterAll(cluster.remove)
const trusting = `sslrootcert=${join(cluster.folder, "ca.pem")}`

test.each([
  ["an unknown authority", `${cluster.url}?sslmode=require`, /verify.*not trusted.*sslrootcert=/],
  ["no TLS", cluster.url, /no encryption.*sslmode=verify-full/],
  [
    "a missing file",
    `${cluster.url}?sslrootcert=absent.pem`,
    /absent\.pem.*files that sslrootcert/,
  ],
  [
    "another host name",
    `${cluster.url.replace("127.0.0.1", "localhost")}?sslmode=verify-full&${trusting}`,
    /host name that the server's certificate lists/,
  ],
])(
  "a connection with %s is refused with its cause and its fix",
  async (_, databaseUrl, message) => {
    await expect(openDatabase({ dataDir: cluster.folder, databaseUrl })).rejects.toThrow(message)
  },
)

test.each(["require", "verify-full"])(
  "with sslmode=%s and the authority's certificate, traces are stored and backed up",
  async (mode) => {
    const query = `?sslmode=${mode}&${trusting}`
    await queryPostgres(cluster.url + query, `create database "${mode}"`)
    const databaseUrl = withDatabaseName(cluster.url, mode) + query
    const server = await startTestServer({ databaseUrl })
    onTestFinished(() => server.close())
    const { traceId } = await ingestTrace(server, {})
    const { trace } = await server.api.http.request("GET /traces/:traceId", { traceId })
    expect(trace.id).toBe(traceId)
    const env = { BITFAB_DATABASE_URL: databaseUrl, PATH: `${cluster.binDir}:${process.env.PATH}` }
    const backup = await runNode([bins.bitfab, "backup", join(cluster.folder, mode)], { env })
    expect(backup.code, backup.stderr).toBe(0)
  },
)
