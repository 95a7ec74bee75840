/** A word, an acronym or a number. A name has few long ones, and random text has many short ones. */
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g
const LONG_NUMBER = /\d{12}/
const DIGIT_INSIDE_ONE_CASE = /^(?:[a-z\d]+|[A-Z\d]+)$(?<=\D\d+\D.*)/
const MAX_READ_LENGTH = 256

function isScrambled(run: string): boolean {
  const pieces = run.match(PIECE) ?? []
  const numbers = pieces.filter((piece) => /\d/.test(piece)).length
  return pieces.length >= 4 && run.length / pieces.length < (numbers >= 2 ? 3.4 : 2.6)
}

/**
 * Whether text was made by a random generator, and is not a name such as `support-agent`,
 * `customerOrders2024` or `Mixtral-8x7B`. It is stricter than `looksRandom`, for text that has no
 * credential's name beside it.
 */
export function looksGenerated(text: string): boolean {
  if (/\s/.test(text) || !/[a-z]/i.test(text)) return false
  const runs = text.slice(0, MAX_READ_LENGTH).match(/[a-z\d]+/gi) ?? []
  return (
    runs.filter(isScrambled).join("").length >= 8 ||
    runs.some(
      (run) => LONG_NUMBER.test(run) || (run.length >= 16 && DIGIT_INSIDE_ONE_CASE.test(run)),
    )
  )
}
