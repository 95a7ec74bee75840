const ZERO = 48

function digit(value: number, unit: number, base = 10): number {
  return ZERO + (((value / unit) | 0) % base)
}

/** `toISOString`, which takes V8 several times as long. */
export function isoDate(date: Date): string {
  const year = date.getUTCFullYear()
  if (year < 1970 || year > 9999) return date.toISOString()
  const month = date.getUTCMonth() + 1
  const day = date.getUTCDate()
  const ms = (date.getTime() % 86_400_000) | 0
  const hour = (ms / 3_600_000) | 0
  // biome-ignore format: each line is one field, with the character after it
  return String.fromCharCode(
    digit(year, 1000), digit(year, 100), digit(year, 10), digit(year, 1), 0x2d,
    digit(month, 10), digit(month, 1), 0x2d,
    digit(day, 10), digit(day, 1), 0x54,
    digit(hour, 10), digit(hour, 1), 0x3a,
    digit(ms, 600_000, 6), digit(ms, 60_000), 0x3a,
    digit(ms, 10_000, 6), digit(ms, 1000), 0x2e,
    digit(ms, 100), digit(ms, 10), digit(ms, 1), 0x5a,
  )
}
