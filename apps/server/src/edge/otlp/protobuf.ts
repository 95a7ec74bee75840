import { errorMessage } from "@bitfab/core"
import protobuf from "protobufjs"
import { badRequest } from "../../base/http/errors"
import { readBody } from "../../base/http/read-body"
import type { Encoding } from "./encoding"

// The fields that are read here, under the numbers that opentelemetry-proto and google.rpc give them.
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceSpans resourceSpans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { Scope scope = 1; repeated Span spans = 2; }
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

export const protobufEncoding: Encoding = {
  async read(request, limits) {
    const bytes = await readBody(request, limits)
    const type = root.lookupType("Request")
    try {
      return type.toObject(type.decode(bytes), { longs: String, bytes: String, json: true })
    } catch (error) {
      throw badRequest(`The request body is not an OTLP protobuf message: ${errorMessage(error)}`)
    }
  },
  write(name, message) {
    const type = root.lookupType(name)
    return new Uint8Array(type.encode(type.fromObject(message)).finish())
  },
}
