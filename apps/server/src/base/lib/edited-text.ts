/** The column value for optional text in an edit: undefined keeps it, and null or "" clears it. */
export function editedText(text: string | null | undefined): string | null | undefined {
  return text === "" ? null : text
}
