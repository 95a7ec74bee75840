/** One input or output as JSON. It has room for 20 MB of bytes, which are written as base64. */
export const MAX_VALUE_BYTES = 29_000_000
/** One record that is sent whole, measured as the escaped JSON string that carries it. */
export const MAX_PAYLOAD_BYTES = 7_800_000
/** What a record is trimmed to when its request cannot be compressed under the wire limit. */
export const TRIMMED_PAYLOAD_BYTES = 2_800_000
/** A text this long, such as an image, is stubbed alone when its record would not fit. */
export const LARGE_TEXT_LENGTH = 16_384
export const MAX_WIRE_BYTES = 3_000_000
export const MAX_RECORDS_PER_REQUEST = 256
/** Most of what a small record costs to send is its share of a request. */
export const MAX_RECORDS_PER_SHARED_REQUEST = 1024
export const MAX_QUEUE_BYTES = 64 * 1024 * 1024
/** The server refuses JSON nested past 512 levels, and type notes can nest twice as deep. */
export const MAX_VALUE_DEPTH = 240
