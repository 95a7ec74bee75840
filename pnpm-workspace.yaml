packages:
  - packages/*
  - apps/*

savePrefix: ""

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

# Only one test of `test:full` needs the Claude Agent SDK's 300 MB executable, and it installs its own.
ignoredOptionalDependencies:
  - "@anthropic-ai/claude-agent-sdk-*"
