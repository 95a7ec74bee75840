import type { SuperJSONResult } from "superjson"
import { expand } from "../pieces/expand"
import type { EncodedValue } from "../types/codec"
import {
  createError,
  disguise,
  type Extension,
  isLeafExtension,
  needsDisguise,
  renameKeys,
  reviveLeaf,
  setOwn,
  undisguise,
} from "./extensions"
import { isStub, stub } from "./markers"
import { superjson } from "./superjson"
import { type Meta, pathStep } from "./type-notes"

type Fields = Record<string, unknown>

interface RevivalOptions {
  classes: ReadonlyMap<string, object>
  /** Gives an instance whose `#private` fields were not recorded a stub under that key. */
  stubsPrivateFields?: boolean
}

function classNameIn(extension: Extension): string {
  return extension.slice(extension.indexOf(" ") + 1)
}

function repeatPaths({ referentialEqualities: equalities = {} }: Meta): string[] {
  const [ofRoot, others = {}] = Array.isArray(equalities) ? equalities : [[], equalities]
  return [...ofRoot, ...Object.values(others).flat()].map((path) => `.${path}`)
}

/** Copies recorded JSON into a form that superjson can work on, then completes what it returns. */
class Revival {
  private readonly extensions: Map<string, Extension>
  private readonly repeats: Set<string>
  private readonly lastSteps: (() => void)[] = []

  constructor(
    meta: Meta,
    private readonly options: RevivalOptions,
  ) {
    this.extensions = new Map(
      meta.extensions?.map(([keys, name]) => [keys.map(pathStep).join(""), name]),
    )
    this.repeats = new Set(repeatPaths(meta))
  }

  prepare(json: unknown, path: string): unknown {
    // superjson fills these in last, by when a Set or Map would have merged their equal nulls.
    if (json === null) return this.repeats.has(path) ? {} : null
    // Bytes that were too large to send keep their note, but must not be revived from their stub.
    if (isStub(json)) return json
    const extension = this.extensions.get(path)
    if (extension && isLeafExtension(extension)) return reviveLeaf(extension, json)
    if (typeof json !== "object") return json
    if (Array.isArray(json))
      return json.map((item, index) => this.prepare(item, `${path}.${index}`))
    const keys = Object.keys(json)
    const object = this.createObject(json as Fields, extension)
    if (keys.some(needsDisguise)) this.lastSteps.push(() => renameKeys(object, undisguise))
    for (const key of keys) {
      setOwn(object, disguise(key), this.prepare((json as Fields)[key], path + pathStep(key)))
    }
    if (this.options.stubsPrivateFields && extension?.startsWith("partial ")) {
      setOwn(object, "#private", stub(`private fields of ${classNameIn(extension)}`))
    }
    return object
  }

  complete(): void {
    for (const finish of this.lastSteps.reverse()) finish()
  }

  /** superjson walks only plain objects, so an instance passes for one until it is done. */
  private createObject(json: Fields, extension: Extension | undefined): object {
    if (!extension) return {}
    const className = classNameIn(extension)
    const object = extension.startsWith("error ") ? createError(className, json) : {}
    const prototype = this.options.classes.get(className) ?? Object.getPrototypeOf(object)
    this.lastSteps.push(() => {
      Object.setPrototypeOf(object, prototype)
      if (extension.startsWith("error ")) hideStandardFields(object as Fields, className)
    })
    return Object.setPrototypeOf(object, Object.prototype)
  }
}

/** These are not enumerable on a thrown error, so they are not on a rebuilt one. */
function hideStandardFields(error: Fields, className: string): void {
  const keys = ["name", "message", "cause", ...(className === "AggregateError" ? ["errors"] : [])]
  for (const key of keys) if (Object.hasOwn(error, key)) setOwn(error, key, error[key], false)
}

/**
 * Builds a fresh value. If its types cannot be restored, that is a copy of its plain JSON. It
 * shares its strings with the JSON, where a structured clone would copy each one.
 */
export function deserialize({ json, meta }: EncodedValue, options: RevivalOptions): unknown {
  // Trimming can leave a stub where the notes were.
  if (typeof meta !== "object" || meta === null) return expand(json)
  try {
    const revival = new Revival(meta, options)
    const prepared = { json: revival.prepare(json, ""), meta } as SuperJSONResult
    const value = superjson.deserialize(prepared, { inPlace: true })
    revival.complete()
    return value
  } catch {
    return expand(json)
  }
}
