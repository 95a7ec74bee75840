import { fileURLToPath } from "node:url"

/** A thread inherits this from its process, unless it is given Node options of its own. */
export const PRELOAD_FLAG = `--require=${fileURLToPath(new URL("preload.cjs", import.meta.url))}`
