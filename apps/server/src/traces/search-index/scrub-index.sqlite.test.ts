import { createHash } from "node:crypto"
import { temporaryFolder } from "@bitfab/test-support"
import { sql } from "kysely"
import { expect, onTestFinished, test } from "vitest"
import { WRITES_SHADOW_TABLE } from "../../base/db/dialect"
import { openDatabase } from "../../base/db/open-database"
import { removeFromSearch } from "./term-index"

const SHARED = "common"

async function openIndex() {
  const folder = temporaryFolder()
  const db = await openDatabase({ dataDir: folder.path })
  onTestFinished(() => db.destroy().then(folder.remove))
  const run = async (query) => (await query.execute(db)).rows
  const command = (name, value) =>
    run(sql`insert into "traceSearch" ("traceSearch", rank) values (${name}, ${sql.lit(value)})`)
  return { db, run, command }
}

test.each([1, 2, 3])(
  "amid unfinished merges, deleted terms leave nothing and the rest are found (seed %i)",
  async (seed) => {
    const { db, run, command } = await openIndex()
    let draws = 0
    const draw = () => createHash("sha256").update(`${seed} ${draws++}`).digest()
    // Small pages give many keys, and merges of many steps.
    await command("pgsz", 64)
    await command("automerge", 0)
    const stored = new Map()
    const deleted = []
    for (let step = 1; step <= 120; step++) {
      // Each row has terms of its own in one part of the alphabet, so merges finish with it early.
      const stem = `${"aémz"[draw()[0] % 4]}${draw().toString("hex", 0, 3)}`
      const terms = Array.from({ length: 20 }, () => `${stem}.${draw().toString("hex", 0, 4)}`)
      await run(sql`insert into "traceSearch" (rowid, terms)
        values (${step}, ${[SHARED, ...terms].join(" ")})`)
      stored.set(step, terms)
      if (step % 4 === 0) await command("merge", 5 + (draw()[0] % 30))
      if (step % 3 !== 0) continue

      const searchId = [...stored.keys()][draw()[0] % stored.size]
      deleted.push(stored.get(searchId)[0].split(".")[0])
      stored.delete(searchId)
      await db.transaction().execute((db) => removeFromSearch({ db }, [{ searchId }]))
      const blobs = await run(sql`select term as bytes from "traceSearch_idx"
        union all select block from "traceSearch_data"`)
      const bytes = Buffer.concat(blobs.map((row) => Buffer.from(row.bytes)))
      expect(deleted.filter((stem) => bytes.includes(stem))).toEqual([])
      await command("integrity-check", 0)
    }

    const find = async (term) =>
      (
        await run(sql`select rowid from "traceSearch" where "traceSearch" match ${`"${term}"`}`)
      ).map(({ rowid }) => rowid)
    expect(await find(SHARED)).toEqual([...stored.keys()])
    for (const [id, terms] of stored)
      for (const term of terms) expect(await find(term)).toEqual([id])
  },
)

test("other statements still cannot write to the index's own tables", async () => {
  const { db, run } = await openIndex()
  await run(sql`${sql.raw(WRITES_SHADOW_TABLE)} delete from "traceSearch_idx"`)
  await expect(sql`delete from "traceSearch_idx"`.execute(db)).rejects.toThrow(
    "may not be modified",
  )
})
