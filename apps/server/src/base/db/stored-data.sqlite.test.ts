import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { gunzipSync } from "node:zlib"
import { accountAt, temporaryFolder } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { startServer } from "../../app/start-server"
import { databaseFile } from "./data-folder"

const fixtures = join(import.meta.dirname, "../../../test/stored-data")
const releases = readdirSync(fixtures).filter((name) => /^\d/.test(name))

test.each(releases)(
  "a database made by release %s opens, and reads as it did then",
  async (release) => {
    const unzip = (file) => gunzipSync(readFileSync(join(fixtures, release, file)))
    const folder = temporaryFolder()
    writeFileSync(databaseFile(folder.path), unzip("bitfab.db.gz"))
    const server = await startServer({ port: 0, dataDir: folder.path, env: {} })
    onTestFinished(() => server.close().then(folder.remove))

    const { apiKey, reads } = JSON.parse(unzip("reads.json.gz").toString())
    const { api } = accountAt(server.url, apiKey)
    expect(reads.length).toBeGreaterThan(40)
    for (const { route, input, output } of reads) {
      // A later release may add keys to an answer, but may not lose or change one.
      expect(await api.http.request(route, input), route).toMatchObject(output)
    }
  },
)
