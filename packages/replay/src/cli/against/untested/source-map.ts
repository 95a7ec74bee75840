import { readFileSync } from "node:fs"
import { dirname, resolve } from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"
import remapping, { type EncodedSourceMap } from "@jridgewell/remapping"
import sourceMapComments from "convert-source-map"

interface SourceLine {
  file: string
  /** From 1. */
  line: number
}

/** A place in the script. Lines count from 1, and the rest from 0. */
type Position = Record<"line" | "column" | "offset", number>

export interface SourceMap {
  /** The files that the script was made from. */
  files: string[]
  /** Where the code at a position came from. `isExact` if it has a mapping of its own. */
  find(position: Position): (SourceLine & { isExact: boolean }) | undefined
}

/** The map that a file's text points to, with its sources as absolute URLs. */
function mapIn(file: string, text?: string): EncodedSourceMap | undefined {
  let folder = dirname(file)
  const readMap = (name: string): string => {
    const path = resolve(folder, decodeURIComponent(name))
    folder = dirname(path)
    return readFileSync(path, "utf8")
  }
  try {
    const source = text ?? readFileSync(file, "utf8")
    const found =
      sourceMapComments.fromSource(source) ?? sourceMapComments.fromMapFileSource(source, readMap)
    const map: EncodedSourceMap | undefined = found?.toObject()
    const toUrl = (name: string | null): string =>
      name?.startsWith("file:")
        ? name
        : pathToFileURL(resolve(folder, map?.sourceRoot ?? "", name ?? "")).href
    return map && { ...map, sourceRoot: undefined, sources: map.sources.map(toUrl) }
  } catch {
    // Node, too, runs a file whose map is missing or damaged.
    return undefined
  }
}

/** Follows maps to the end: tsx may compile a built file again, which has a map of its own. */
export function readSourceMap(file: string, source: string): SourceMap {
  const own = mapIn(file, source)
  if (!own) return { files: [file], find: ({ line }) => ({ file, line, isExact: true }) }
  const followed = new Set<string>()
  const follow = (url: string): EncodedSourceMap | undefined => {
    if (followed.has(url)) return undefined
    followed.add(url)
    return mapIn(fileURLToPath(url))
  }
  const map = remapping(own, follow, { decodedMappings: true, excludeContent: true })
  const files = map.sources.map((url) => fileURLToPath(url as string))
  const lines = map.mappings as number[][][]
  return {
    files,
    find({ line, column, offset }) {
      const [start = 0, index, sourceLine] = lastStartingBy(lines[line - 1] ?? [], column) ?? []
      if (index === undefined || sourceLine === undefined) return undefined
      // esbuild may start a mapping at the space before its token.
      const isExact = start === column || (start === column - 1 && source[offset - 1] === " ")
      return { file: files[index] as string, line: sourceLine + 1, isExact }
    },
  }
}

/** A binary search, since a compiler may put a whole file on one line. */
function lastStartingBy(segments: number[][], column: number): number[] | undefined {
  let [low, high] = [0, segments.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((segments[middle]?.[0] as number) <= column) low = middle + 1
    else high = middle
  }
  return segments[low - 1]
}
