packages:
  - packages/*
  - apps/*

savePrefix: ""

# Overrides .npmrc, which is meant for npm.
ignoreScripts: false

# The demo and a git install make a smaller node_modules, which the full one replaces.
confirmModulesPurge: false

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

# Only one test of `test:full` needs the Claude Agent SDK's 300 MB executable, and it installs its own.
ignoredOptionalDependencies:
  - "@anthropic-ai/claude-agent-sdk-*"
