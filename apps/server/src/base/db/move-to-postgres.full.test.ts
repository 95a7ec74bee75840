import { join } from "node:path"
import {
  bins,
  ingestTrace,
  runNode,
  startFakeJudge,
  startPostgres,
  startTestServer,
  storeEveryKindOfRecord,
  temporaryFolder,
} from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { exportText } from "../../../test/interchange"

test("export and import move every kind of record from SQLite to PostgreSQL", async () => {
  const folder = temporaryFolder()
  const [cluster, judge] = await Promise.all([startPostgres({ fsync: "off" }), startFakeJudge()])
  const source = await startTestServer({ env: judge.env })
  const target = await startTestServer({ databaseUrl: cluster.url, env: judge.env })
  onTestFinished(async () => {
    await Promise.all([source.close(), target.close(), judge.close()])
    await cluster.remove()
    folder.remove()
  })
  const { experimentId } = await storeEveryKindOfRecord(source, "marker")
  const odd = await ingestTrace(source, { name: "Odd \0 \ud83d", output: "\0 \ud83d" })

  const file = join(folder.path, "everything.jsonl.gz")
  const bitfab = ({ env }, ...args) => runNode([bins.bitfab, ...args], { env })
  expect(await bitfab(source, "export", "--output", file)).toMatchObject({ code: 0 })
  expect(await bitfab(target, "import", file)).toMatchObject({ code: 0 })

  expect(await exportText(target)).toBe(await exportText(source))
  const gate = ({ api }) =>
    api.http.request("GET /experiments/:experimentId/gate", { experimentId })
  expect(await gate(target)).toEqual(await gate(source))
  const { traces } = await target.api.traces.search({ name: "Odd" })
  expect(traces).toMatchObject([{ id: odd.traceId }])
})
