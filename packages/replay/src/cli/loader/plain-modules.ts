import { readFileSync } from "node:fs"
import { compileFunction } from "node:vm"
import { isDependency } from "../package-files"

export const JAVASCRIPT = /\.[cm]?js$/

/**
 * Whether Node would run this file as tsx did, which gave it `source`. In JavaScript of the right
 * format, tsx only makes `import()` unwrap a compiled module's default export. The app may rely on
 * that, but a dependency is written for Node.
 */
export function runsAlike(file: string, source: string, format: "module" | "commonjs"): boolean {
  if (!JAVASCRIPT.test(file)) return false
  try {
    const written = readFileSync(file, "utf8")
    if (source === written) return true
    if (!isDependency(file)) return false
    // This throws for an ES module, which tsx has turned into CommonJS.
    if (format === "commonjs") compileFunction(written)
    return true
  } catch {
    return false
  }
}
