import type { Difference } from "./differences"
import type { Shape } from "./shape"

const MAX_WIDTH = 120
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/

function pathText(root: string, path: Difference["path"]): string {
  const step = (key: string | number): string =>
    IDENTIFIER.test(String(key)) ? `.${key}` : `[${JSON.stringify(key)}]`
  return root + path.map(step).join("")
}

function shapeText(shape: Shape | undefined): string {
  if (!shape?.children) return shape?.label ?? "(absent)"
  const parts = [...shape.children]
    .slice(0, 10)
    .map(([key, child]) => (typeof key === "number" ? "" : `${key}: `) + shapeText(child))
  if (shape.label === "Array" || shape.label === "Arguments") return `[${parts.join(", ")}]`
  return `${shape.label === "Object" ? "" : `${shape.label} `}{ ${parts.join(", ")} }`
}

/** Two long texts are cut around the first place where they differ, so that it shows. */
function excerpts(recorded: string, live: string): string[] {
  let common = 0
  while (common < recorded.length && recorded[common] === live[common]) common++
  const start = common < MAX_WIDTH / 2 || recorded === live ? 0 : common - MAX_WIDTH / 4
  return [recorded, live].map((text) => {
    const excerpt = text.slice(start, start + MAX_WIDTH).toWellFormed()
    return `${start > 0 ? "…" : ""}${excerpt}${text.length > start + MAX_WIDTH ? "…" : ""}`
  })
}

/** One line, such as `args[0].amount: recorded 40, now 45`. */
export function describeDifference(root: string, difference: Difference): string {
  const [recorded, live] = excerpts(shapeText(difference.recorded), shapeText(difference.live))
  const isStub = difference.recorded?.stubbed || difference.live?.stubbed
  const advice =
    difference.path.at(-1) === "#private"
      ? '; give the class a toJSON, or ignore "#private" to compare its public fields alone'
      : ""
  const note = isStub ? ` (what could not be recorded equals nothing${advice})` : ""
  return `${pathText(root, difference.path)}: recorded ${recorded}, now ${live}${note}`
}
