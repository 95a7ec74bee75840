import { commonJsBuild, libraryBuild } from "../../tsdown.base.ts"

// The chunks lie directly in dist, and look for the files of threads and loaders beside themselves.
export default [
  libraryBuild([], {
    entry: {
      index: "src/index.ts",
      bin: "src/bin.ts",
      "cli/index": "src/cli/index.ts",
      "thread-seal": "src/cli/threads/thread-seal.ts",
      "lazy-hooks": "src/cli/loader/lazy-hooks.ts",
      "watch-hooks": "src/cli/loader/watch-hooks.ts",
    },
    copy: ["src/cli/threads/preload.cjs"],
  }),
  commonJsBuild(),
]
