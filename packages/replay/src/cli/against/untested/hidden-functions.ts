import { getOrCreate } from "../../../get-or-create"
import type { Label } from "./labels"
import type { ParsedScript } from "./parse-script"
import { outlineScript, type Reference, type UnrunFunction } from "./script-outline"

export interface MockedCall {
  name: string
  functionName: string | undefined
}

/** A function that never ran, by its offsets in its script. */
export interface HiddenFunction {
  start: number
  end: number
  /** The mocked calls that would have led to it. Empty when none is known to. */
  behind: Set<string>
}

interface Candidate extends UnrunFunction, HiddenFunction {
  script: ParsedScript
  /** Its own label, and those of the places that it was handed to. */
  labels: Label[]
}

/** The functions that never ran, by how other code refers to them. */
class Definitions {
  readonly #byName = new Map<string, Set<Candidate>>()

  add(name: string | undefined, candidate: Candidate): void {
    if (name) getOrCreate(this.#byName, name, () => new Set()).add(candidate)
  }

  /** Names are matched as text, so one that two functions share stands for neither. */
  find({ name, isImported }: Reference, from: ParsedScript): Candidate | undefined {
    const named = [...(this.#byName.get(name) ?? [])]
    const found = named.filter(({ script }) => (script !== from) === isImported)
    return found.length === 1 ? found[0] : undefined
  }
}

/** The function that a mocked call stood in for. A declared name is the surest sign. */
function bodyOf(
  { name, functionName }: MockedCall,
  candidates: Candidate[],
): Candidate | undefined {
  const declared = candidates.filter(({ labels }) => labels.some((each) => each.declared === name))
  if (declared.length > 0) return declared.length === 1 ? declared[0] : undefined
  const isNamed = (label: string | undefined): boolean =>
    label !== undefined && (label === name || label === functionName)
  const held = candidates.filter(
    ({ labels, ownName }) =>
      !labels.some((each) => each.declared) &&
      (isNamed(ownName) || labels.some((each) => isNamed(each.held))),
  )
  // A tool often calls a plain function of the same name, and is then the outer of the two.
  const outer = held.filter(({ mentions }) =>
    mentions.some((each) => each.name.split(".").at(-1) === name),
  )
  const found = held.length > 1 ? outer : held
  return found.length === 1 ? found[0] : undefined
}

/** Each script's functions that never ran, with the mocked calls that hid them. */
export function hiddenFunctions(
  scripts: ParsedScript[],
  mocked: MockedCall[],
): Map<ParsedScript, HiddenFunction[]> {
  const outlines = scripts.map((script) => ({ script, ...outlineScript(script) }))
  const byScript = new Map(
    outlines.map(({ script, functions }): [ParsedScript, Candidate[]] => [
      script,
      functions.map((each) => ({ ...each, script, labels: [each.label], behind: new Set() })),
    ]),
  )
  const candidates = [...byScript.values()].flat()
  const definitions = new Definitions()
  for (const candidate of candidates) definitions.add(candidate.label.reference, candidate)
  // Scripts come in the order that they loaded, which is not always the order of their handovers.
  for (const isLastPass of [false, true]) {
    for (const { script, handovers } of outlines) {
      for (const { reference, label } of handovers) {
        const candidate = definitions.find(reference, script)
        if (candidate && isLastPass) candidate.labels.push(label)
        else if (candidate) definitions.add(label.reference, candidate)
      }
    }
  }
  for (const call of mocked) {
    const reached = new Set([bodyOf(call, candidates)])
    for (const candidate of reached) {
      candidate?.behind.add(call.name)
      for (const each of candidate?.mentions ?? []) {
        reached.add(definitions.find(each, (candidate as Candidate).script))
      }
    }
  }
  return byScript
}
