import { commonJsBuild, libraryBuild } from "../../tsdown.base.ts"

// The chunks lie directly in dist, and look for a thread's two files beside themselves.
export default [
  libraryBuild([], {
    entry: {
      index: "src/index.ts",
      bin: "src/bin.ts",
      "cli/index": "src/cli/index.ts",
      "thread-seal": "src/cli/threads/thread-seal.ts",
    },
    copy: ["src/cli/threads/preload.cjs"],
  }),
  commonJsBuild(),
]
