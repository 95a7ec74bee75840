/** Whole messages with which a client says goodbye, or asks whether its server is still there. */
const UPKEEP_MESSAGES = new Set([
  "X\0\0\0\x04", // PostgreSQL's Terminate
  "\x01\0\0\0\x01", // MySQL's COM_QUIT
  "\x01\0\0\0\x0E", // MySQL's COM_PING
  "QUIT\r\n", // SMTP
  "*1\r\n$4\r\nQUIT\r\n", // Redis
  "*1\r\n$4\r\nPING\r\n",
])
const LONGEST_MESSAGE = 131
const CLOSE_FRAME = 0x88
const PONG_FRAME = 0x8a

/** How many bytes of a WebSocket control frame each socket has yet to write. */
const controlBytesLeft = new WeakMap<object, number>()

/** Close, ping and pong (RFC 6455, 5.5). `ws` writes a frame's header and payload apart. */
function isControlFrame(socket: object, bytes: Uint8Array): boolean {
  const expected = controlBytesLeft.get(socket)
  controlBytesLeft.delete(socket)
  if (expected === bytes.length) return true
  const [first = 0, second = 0] = bytes
  if (first < CLOSE_FRAME || first > PONG_FRAME) return false
  const headerLength = second & 0x80 ? 6 : 2
  const payloadLength = second & 0x7f
  if (bytes.length === headerLength) controlBytesLeft.set(socket, payloadLength)
  return bytes.length === headerLength || bytes.length === headerLength + payloadLength
}

/** Clients keep and close idle connections on timers of their own. That must not fail an item. */
export function isUpkeep(socket: object, chunk: string | Uint8Array): boolean {
  if (chunk.length > LONGEST_MESSAGE) return false
  const bytes = Buffer.from(chunk)
  return (
    UPKEEP_MESSAGES.has(bytes.toString("latin1").toUpperCase()) || isControlFrame(socket, bytes)
  )
}
