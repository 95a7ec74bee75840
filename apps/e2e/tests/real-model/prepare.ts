// Gets llama.cpp and the model. It exits with 69 only if one of them is not to be had here.

import { existsSync } from "node:fs"
import which from "which"
import { startProgram } from "../../support/processes"
import { installPython } from "../../support/python"
import { findLlamaServer, LLAMA_CPP_VERSION, llamaFolder, modelFile } from "./downloads"

const UNAVAILABLE = 69

function stop(code: number, reason: string): never {
  console.error(reason)
  process.exit(code)
}

if (!findLlamaServer()) {
  if (!which.sync("micromamba", { nothrow: true })) {
    stop(UNAVAILABLE, "Put llama.cpp's llama-server on PATH, or micromamba, which installs it.")
  }
  const source = ["--override-channels", "--channel", "conda-forge"]
  const args = ["create", "--yes", "--quiet", "--prefix", llamaFolder, ...source]
  const install = startProgram("micromamba", [...args, `llama.cpp=${LLAMA_CPP_VERSION}=cpu*`])
  const { code, stderr } = await install.finished
  if (code !== 0) stop(UNAVAILABLE, `llama.cpp could not be downloaded: ${stderr}`)
}

if (!existsSync(modelFile)) {
  const python = await installPython(import.meta.dirname)
  const { code, stderr } = await python(["download-model.py", modelFile])
  if (code !== 0) stop(code ?? 1, stderr)
}
