import { fileURLToPath } from "node:url"
import { defaultServerConditions } from "vite"
import { defineConfig } from "vitest/config"

const needsServices = "{packages,apps}/**/*.full.test.ts"
const needsData = "{packages,apps}/**/*.data.test.ts"
const needsModel = "{packages,apps}/**/*.model.test.ts"
const onBothDatabases = [
  "{apps/server,packages/mcp}/**/*.test.ts",
  "apps/e2e/tests/{mcp,interchange}/**/*.test.ts",
]
const notTests = ["**/node_modules/**", "**/dist/**"]
// "module" selects builds that only a bundler can load, such as that of @opentelemetry/api.
const nodeConditions = defaultServerConditions.filter((name) => name !== "module")

export default defineConfig({
  resolve: {
    // An alias, since a real dependency on the server would be a cycle for the packages it uses.
    alias: {
      "@bitfab/test-support": fileURLToPath(new URL("apps/e2e/support/index.ts", import.meta.url)),
    },
  },
  ssr: { resolve: { conditions: ["bitfab-source", ...nodeConditions] } },
  test: {
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: "100%",
    // npm passes on this checkout's .npmrc, which the projects that tests make must not get.
    env: { npm_config_ignore_scripts: "false" },
    // Many tests provoke warnings on purpose.
    silent: "passed-only",
    // Generous, because many tests start real processes on a machine that may be busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: "default",
          include: ["{packages,apps}/**/*.test.ts"],
          exclude: [...notTests, needsServices, needsData, needsModel],
        },
      },
      { extends: true, test: { name: "full", include: [needsServices], exclude: notTests } },
      {
        extends: true,
        test: {
          name: "postgres",
          include: onBothDatabases,
          exclude: [...notTests, needsServices, needsData, "**/*.sqlite.test.ts"],
          globalSetup: "apps/e2e/support/postgres-project.ts",
        },
      },
      {
        extends: true,
        test: {
          name: "proxied",
          include: ["apps/e2e/tests/web/*.full.test.ts"],
          // The demo has a server of its own, which no proxy stands before.
          exclude: ["**/demo.full.test.ts"],
          env: { BITFAB_TEST_TLS_PROXY: "1" },
          globalSetup: "apps/e2e/support/postgres-project.ts",
        },
      },
      {
        extends: true,
        test: {
          name: "model",
          include: [needsModel],
          exclude: notTests,
          testTimeout: 600_000,
          expect: { poll: { timeout: 300_000 } },
        },
      },
      { extends: true, test: { name: "data", include: [needsData], exclude: notTests } },
    ],
  },
})
