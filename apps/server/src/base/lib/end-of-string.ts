/** Where the JSON string that opens at `opening` closes. */
export function endOfString(text: string, opening: number): number {
  for (
    let quote = text.indexOf('"', opening + 1);
    quote !== -1;
    quote = text.indexOf('"', quote + 1)
  ) {
    let backslashes = 0
    while (text.charCodeAt(quote - backslashes - 1) === 92) backslashes++
    if (backslashes % 2 === 0) return quote
  }
  return text.length
}
