import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { gunzipSync } from "node:zlib"
import { accountAt, colleagueOf, temporaryFolder } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { startServer } from "../../app/start-server"
import { databaseFile } from "./data-folder"

const fixtures = join(import.meta.dirname, "../../../test/stored-data")
const releases = readdirSync(fixtures).filter((name) => /^\d/.test(name))

async function open(release) {
  const unzip = (file) => gunzipSync(readFileSync(join(fixtures, release, file)))
  const folder = temporaryFolder()
  writeFileSync(databaseFile(folder.path), unzip("bitfab.db.gz"))
  const server = await startServer({ port: 0, dataDir: folder.path, env: {} })
  onTestFinished(() => server.close().then(folder.remove))
  const { apiKey, reads } = JSON.parse(unzip("reads.json.gz").toString())
  return { ...accountAt(server.url, apiKey), reads }
}

test.each(releases)(
  "a database made by release %s opens, and reads as it did then",
  async (release) => {
    const { api, reads } = await open(release)
    expect(reads.length).toBeGreaterThan(40)
    for (const { route, input, output } of reads) {
      // A later release may add keys to an answer, but may not lose or change one.
      expect(await api.http.request(route, input), route).toMatchObject(output)
    }
  },
)

test("the decisions and verdicts of release 0.1.0 come back whole when overruling them is undone", async () => {
  const account = await open("0.1.0")
  const { api } = await colleagueOf(account, "Ann")
  const readOf = (route) => account.reads.find((read) => read.route === route)
  const [assertions, verdicts, grades] = [
    "GET /traces/:traceId/assertions",
    "GET /traces/verdicts",
    "GET /graderVerdicts",
  ].map(readOf)
  const [{ id: assertionId, traceId, updatedAt: _changed, ...decided }] =
    assertions.output.assertions
  const [{ graderId, evaluatedAt: _moved, ...graded }] = grades.output.verdicts

  await api.verdicts.saveHuman({ traceId, assertionId, verdict: "pass", annotation: "Polite" })
  await api.verdicts.undoHuman({ traceId, assertionId })
  expect(await api.http.request(verdicts.route, verdicts.input)).toMatchObject(verdicts.output)
  await api.graders.overrule({ traceId, graderId, verdict: "fail", reason: "Unhelpful" })
  expect(await api.graders.undoOverrule({ traceId, graderId })).toMatchObject(graded)
  await api.traces.reviewAssertions({ assertionIds: [assertionId], approvalState: "rejected" })
  expect(await api.traces.undoReview({ assertionIds: [assertionId] })).toMatchObject([decided])
})
