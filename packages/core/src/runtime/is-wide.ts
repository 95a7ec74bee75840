/** Whether text takes two bytes a character in memory. Short text is only sampled. */
export function isWide(text: string): boolean {
  if (text.length > 1024) return /[\u0100-\uffff]/.test(text)
  return text.length > 32 && (text.charCodeAt(2) | text.charCodeAt(9)) > 255
}
