import { execFileSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { connect } from "node:net"
import { join } from "node:path"
import { vi } from "vitest"
import which from "which"
import { freePort } from "../../server/src/base/lib/free-port"
import { repositoryRoot, startProgram } from "./processes"
import { temporaryFolder } from "./temporary-folder"

const TEMPORARY_PATHS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]

/** The manual's own server block, so that what it tells people to run is what is tested. */
function serverBlock(port: number, folder: string, upstreamUrl: string): string {
  const manual = readFileSync(join(repositoryRoot, "docs/self-hosting.md"), "utf8")
  const block = manual.match(/```nginx\n(.+?)```/s)?.[1]
  if (!block) throw new Error("docs/self-hosting.md has no nginx configuration.")
  return block
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl", folder)
    .replace("http://127.0.0.1:4319", upstreamUrl)
}

function requireProgram(name: string): string {
  const path = which.sync(name, { path: `${process.env.PATH}:/usr/sbin`, nothrow: true })
  if (!path) throw new Error(`${name} was not found. Install it to test behind a proxy.`)
  return path
}

function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(socket.destroy().destroyed))
    socket.on("error", () => resolve(false))
  })
}

/** nginx on loopback in front of a server, with a certificate that it has signed itself. */
export async function startTlsProxy(
  upstreamUrl: string,
): Promise<{ url: string; close(): Promise<void> }> {
  const [nginx, openssl] = [requireProgram("nginx"), requireProgram("openssl")]
  const folder = temporaryFolder()
  const port = await freePort()
  const certificate = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1"
  execFileSync(openssl, `${certificate} -keyout bitfab.key -out bitfab.pem`.split(" "), {
    cwd: folder.path,
    stdio: "pipe",
  })
  const configuration = `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off;
      ${TEMPORARY_PATHS.map((name) => `${name}_temp_path ${name};`).join(" ")}
      ${serverBlock(port, folder.path, upstreamUrl)}
    }`
  writeFileSync(join(folder.path, "nginx.conf"), configuration)

  const running = startProgram(nginx, ["-p", folder.path, "-c", "nginx.conf", "-e", "stderr"])
  const hasExited = (): boolean => running.child.exitCode !== null
  await vi.waitUntil(() => hasExited() || isListening(port), 30_000)
  if (hasExited()) throw new Error(running.output.stderr)
  return {
    url: `https://127.0.0.1:${port}`,
    async close() {
      running.child.kill()
      await running.finished
      folder.remove()
    },
  }
}
