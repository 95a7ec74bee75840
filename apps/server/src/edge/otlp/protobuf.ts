import { errorMessage } from "@bitfab/core"
import protobuf from "protobufjs"
import { badRequest, HttpError } from "../../base/http/errors"
import { readBody } from "../../base/http/read-body"
import type { JsonObject } from "../../base/lib/json-values"
import type { Encoding } from "./encoding"
import { measureRequest } from "./measure-protobuf"

// The fields that are read here, under the numbers that opentelemetry-proto and google.rpc give them.
// On the wire a message is the same as bytes, which lets each `Span` be decoded on its own.
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceSpans resourceSpans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { Scope scope = 1; repeated bytes spans = 2; }
  message Scope { string name = 1; string version = 2; }
  message Span {
    bytes traceId = 1; bytes spanId = 2; bytes parentSpanId = 4; string name = 5; int32 kind = 6;
    fixed64 startTimeUnixNano = 7; fixed64 endTimeUnixNano = 8; repeated KeyValue attributes = 9;
    repeated Event events = 11; repeated Link links = 13; SpanStatus status = 15; fixed32 flags = 16;
  }
  message Event { fixed64 timeUnixNano = 1; string name = 2; repeated KeyValue attributes = 3; }
  message Link { bytes traceId = 1; bytes spanId = 2; repeated KeyValue attributes = 4; }
  message SpanStatus { string message = 2; int32 code = 3; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue {
    oneof value {
      string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4;
      ArrayValue arrayValue = 5; KeyValueList kvlistValue = 6; bytes bytesValue = 7;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }

  message Response { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejectedSpans = 1; string errorMessage = 2; }
  message Status { string message = 2; }
`)
root.resolveAll()

interface DecodedRequest {
  resourceSpans: {
    resource: protobuf.Message | null
    scopeSpans: { scope: protobuf.Message | null; spans: Uint8Array[] }[]
  }[]
}

function toJsonForm(message: protobuf.Message): JsonObject {
  return message.$type.toObject(message, { longs: String, bytes: String, json: true })
}

function decodeRequest(bytes: Uint8Array): JsonObject {
  const type = root.lookupType("Request")
  measureRequest(bytes, type)
  const { resourceSpans } = type.decode(bytes) as unknown as DecodedRequest
  return {
    resourceSpans: resourceSpans.map(({ resource, scopeSpans }) => ({
      resource: resource && toJsonForm(resource),
      scopeSpans: scopeSpans.map(({ scope, spans }) => ({
        scope: scope && toJsonForm(scope),
        spans,
      })),
    })),
  }
}

/** `what` starts the sentence that explains a refusal. */
function decodeOrRefuse(what: string, decode: () => JsonObject): JsonObject {
  try {
    return decode()
  } catch (error) {
    if (error instanceof HttpError) throw error
    throw badRequest(`${what} is not an OTLP protobuf message: ${errorMessage(error)}`)
  }
}

export const protobufEncoding: Encoding = {
  async read(request, limits) {
    const bytes = await readBody(request, limits)
    return decodeOrRefuse("The request body", () => decodeRequest(bytes))
  },
  decodeSpan: (span) =>
    decodeOrRefuse("A span", () =>
      toJsonForm(root.lookupType("Span").decode(span as unknown as Uint8Array)),
    ),
  write(name, message) {
    const type = root.lookupType(name)
    return new Uint8Array(type.encode(type.fromObject(message)).finish())
  },
}
