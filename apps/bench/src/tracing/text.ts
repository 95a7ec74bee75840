const CORPUS_LENGTH = 1_200_000
const VOCABULARY = 4000

let seed = 1

/** Seeded, so that every library records the same values. */
function random(below: number): number {
  seed = (seed * 48_271) % 2_147_483_647
  return seed % below
}

/** Words of uneven frequency, with the quotes and line breaks that make JSON escape. */
function writeCorpus(letters: string): string {
  const alphabet = [...letters]
  const words = Array.from({ length: VOCABULARY }, () =>
    Array.from({ length: 2 + random(7) }, () => alphabet[random(alphabet.length)]).join(""),
  )
  let corpus = ""
  while (corpus.length < CORPUS_LENGTH) {
    const word = words[Math.floor(VOCABULARY ** (random(1000) / 1000)) - 1]
    corpus += [`${word}.\n`, `"${word}" `, `${word}, `][random(30)] ?? `${word} `
  }
  return corpus
}

function textSource(letters: string, encoding: "latin1" | "utf16le"): (length: number) => string {
  const width = Buffer.byteLength("a", encoding)
  let corpus: Buffer | undefined
  return (length) => {
    corpus ??= Buffer.from(writeCorpus(letters), encoding)
    const start = random(CORPUS_LENGTH - length)
    // A string of its own, as one parsed from a request is, and not a view of the corpus. It is cheap
    // to make, since that work is subtracted and its noise is not.
    return corpus.toString(encoding, start * width, (start + length) * width)
  }
}

/** Each call gives different text, so that no library gains from having seen it. */
export const latinText = textSource("etaoinshrdlucmfwypvbgk", "latin1")
export const nonLatinText = textSource(
  "的一是不了人我在有他这中大来上国個のにはをたがでてとабвгдежзик",
  "utf16le",
)
