import { BitfabError } from "../errors/bitfab-error"
import type { EncodedValue, ValueCodec } from "../types/codec"
import { ChunkLog } from "./chunk-log"
import { Copier, type CopyRules } from "./copier"
import { deserialize } from "./deserialize"
import { type RedactConfig, Redaction } from "./redaction"
import { type Snapshot, toEncodedValue } from "./snapshot"

export interface CodecConfig {
  /** What to mask besides the credentials that are recognised by default. */
  redact?: RedactConfig
  /** Classes whose recorded instances come back with their prototype, matched by name. */
  classes?: readonly { name: string; prototype: object }[]
}

function prototypesByName(classes: CodecConfig["classes"] = []): Map<string, object> {
  const prototypes = new Map<string, object>()
  for (const { name, prototype } of classes) {
    if (!name || !prototype || (prototypes.get(name) ?? prototype) !== prototype) {
      throw new BitfabError(
        `\`classes\` takes classes with distinct names, which "${name ?? ""}" is not.`,
      )
    }
    prototypes.set(name, prototype)
  }
  return prototypes
}

export class Codec implements ValueCodec {
  private readonly rules: CopyRules

  constructor({ redact, classes }: CodecConfig = {}) {
    this.rules = { redaction: new Redaction(redact), classes: prototypesByName(classes) }
  }

  encode(value: unknown): EncodedValue {
    return toEncodedValue(this.snapshot(value))
  }

  decode(encoded: EncodedValue): unknown {
    return deserialize(encoded, this.rules)
  }

  decodeToCompare({ json, meta }: EncodedValue): unknown {
    const { redaction, classes } = this.rules
    const masked = { json: redaction.maskRecorded(json), meta }
    return deserialize(masked, { classes, stubsPrivateFields: true })
  }

  snapshot(value: unknown): Snapshot {
    const copier = new Copier(this.rules)
    return copier.finish(copier.part(value))
  }

  chunkLog(shape: "stream" | "generator"): ChunkLog {
    return new ChunkLog(new Copier(this.rules), shape)
  }
}

/** A codec on its own, for reading recordings where there is no tracer. */
export function createCodec(config?: CodecConfig): ValueCodec {
  return new Codec(config)
}
