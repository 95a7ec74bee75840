import { startTestServer } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { isPostgres } from "./dialect"

test("each test project runs its servers on the database that it names", async ({ task }) => {
  const server = await startTestServer()
  onTestFinished(() => server.close())
  expect(isPostgres(server.services.db)).toBe(task.file.projectName === "postgres")
})
