import fc from "fast-check"
import { expect, test } from "vitest"
import { fold } from "../traces/search-index/terms"
import { addTextTerms } from "../traces/search-index/text-terms"
import { parseKeywords } from "./keywords"

const isFound = (query, text) => parseKeywords(query).every((each) => each.find(fold(text)))

test.each([
  ["ann@example.com", "Write to <Ann@Example.com>.", true],
  ["ann@example.com", "mailto:ann@example.com?subject=Hi", true],
  ["ann@example.com", "email='ann@example.com'", true],
  ["ann@example.com", "ann@example.com's order", true],
  ["ann@example.com", "mary.ann@example.com, then ann@example.com", true],
  ["ann@example.com", "mary.ann@example.com", false],
  ["ann@example.com", "mary+ann@example.com", false],
  ["ann@example.com", "joann@example.com", false],
  ["ann@example.com", "ann@example.com.au", false],
  ["ann@example.com", "ann at example com", false],
  ["neil@example.com", "o'neil@example.com", false],
  ["o'neil@example.com", "To: O'Neil@example.com", true],
  ["ann@example.com", "o’ann@example.com", false],
  ["ann@example.com", "mary_.ann@example.com", false],
  ["ann@example.com", "_ann@example.com", false],
  ["ann@example.com", "‘ann@example.com’", true],
  ["ann@example.com", "**ann@example.com**", true],
  ["ann@example.com", "bob@example.com|ann@example.com|eve@example.com", true],
  ["ann@example.com", "bob@example.com|tom&ann@example.com", false],
  ["ann@example.com", "email=ann@example.com", true],
  ["ann@example.com", "email='ann@example.com'", true],
  ["ann@example.com", "Ann|ann@example.com", true],
  ["_ann@example.com", "mary_ann@example.com", false],
  ["o'ann@example.com", "O’Ann@example.com", true],
  ["don't", "I don’t", true],
  ["don’t", "I don't", true],
  ["istanbul", "İstanbul", true],
  ["İSTANBUL", "Istanbul", true],
  ["C++", "C-77", false],
  ["C++,", "in C++.", true],
  ["C#", "plan C", false],
  ["C-", "C-77", false],
  ["C.", "C-77", false],
  ["-1042", "A-1042", false],
  ["ann@", "mary.ann@example.com", false],
  ["ann@", "ann@example.com", true],
  ["@example.com", "mary.ann@example.com", true],
  ["@example.com", "ann@example.com.au", false],
  ["A-1042", "GET /orders/a-1042/items", true],
  ["(A-1042),", "Order A-1042.", true],
  ["A-1042", "订单A-1042已发货", true],
  ["A-1042", "a refund for B-1042", false],
  ["A-1042", "A-10420", false],
  ["A-1042", "A-1042-B", false],
  ["1042", "#1042", true],
  ["1042", "5e0c9b1a-1042-4c1e", false],
  ["refund", "issue_refund", true],
  ['"refund"', "issue_refund", false],
  ['"late parcel"', "a LATE\n  parcel", true],
  ["“late parcel”", "the parcel is late", false],
  ['"late parcel"', "a late parcels office", false],
  ['"=>"', "a => b", true],
  ["東京都", "東京と京都", false],
  ["οδός", "ΟΔΌΣ.Α", true],
])("%s in %j: %s", (query, text, expected) => {
  expect(isFound(query, text)).toBe(expected)
})

test.each([..."!#$%&'*+-/?^_`{}~."])("%s is part of an address", (symbol) => {
  for (const address of [`tom${symbol}ann@example.com`, `ann${symbol}@example.com`]) {
    expect(isFound(address, `To <${address}>`), address).toBe(true)
    expect(isFound("ann@example.com", address), address).toBe(false)
    expect(isFound("example.com", address), address).toBe(false)
  }
})

test("the index never hides a match, and where it decides alone it agrees with reading", () => {
  const pieces = [..."ab1é東京𝒳𐐀.-_+@'’ ,/&=*", "a@b", "x".repeat(40)]
  const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 12, size: "max" })
  const property = fc.property(
    texts,
    fc.nat(11),
    fc.nat(7),
    fc.boolean(),
    (parts, at, size, isQuoted) => {
      const start = at % parts.length
      const asked = parts.slice(start, start + size + 1).join("")
      fc.pre(/[\p{L}\p{N}]/u.test(asked))
      const text = fold(parts.join(""))
      const indexed = addTextTerms(new Set(), text)
      for (const keyword of parseKeywords(isQuoted ? `"${asked}"` : asked)) {
        const isCandidate = keyword.terms.every((term) => indexed.has(term))
        const holdsIt = keyword.find(text) !== undefined
        if (holdsIt || keyword.isDecidedByIndex) expect(isCandidate).toBe(holdsIt)
      }
    },
  )
  fc.assert(property, { seed: 1, numRuns: 20_000 })
})
