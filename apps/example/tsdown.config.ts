import { libraryBuild } from "../../tsdown.base.ts"

// Every replayed item loads the agent in a new process, and one file loads faster than openai's many.
export default libraryBuild(["src/main.ts", "src/connect-agent.ts"], {
  dts: false,
  deps: { alwaysBundle: ["openai"], onlyBundle: ["openai"] },
})
