import type { UserConfig } from "tsdown"

/** The build that every published package shares: ESM, with types and source maps. */
export function libraryBuild(entry: string[], overrides: UserConfig = {}): UserConfig {
  return {
    entry,
    format: "esm",
    target: "node20.19",
    fixedExtension: false,
    dts: true,
    sourcemap: true,
    ...overrides,
  }
}

/**
 * A second copy for Jest, which cannot `require()` an ES module as Node and bundlers can. It holds
 * the packages that it needs, since those are ES modules too.
 */
export function commonJsBuild(entry: string[] = ["src/index.ts"]): UserConfig {
  return libraryBuild(entry, {
    format: "cjs",
    dts: false,
    sourcemap: false,
    // Names stay, for stack traces and for the class names that errors carry.
    minify: { mangle: false, compress: false },
    deps: { alwaysBundle: (id) => !id.startsWith("@bitfab/"), onlyBundle: false },
    // Jest refuses `import()` too.
    outputOptions: { dynamicImportInCjs: false },
    checks: { legacyCjs: false },
  })
}
