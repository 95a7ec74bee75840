import { splitAtMasks } from "@bitfab/core/integration"

const AUTHORIZATION_SCHEME = /^(?:Bearer|Basic) /

/**
 * Whether a mask on one side could stand for this text on the other. A credential is one word, or
 * a prefix and a mask. If a mask could stand for more, it would hide a change that is next to it.
 */
function couldBeCredential(text: string): boolean {
  const [first = "", afterMask = "", ...more] = splitAtMasks(text.replace(AUTHORIZATION_SCHEME, ""))
  return text !== "" && !/[\s"'&]/.test(first) && afterMask === "" && more.length === 0
}

/** Whether `text` is `masked` with a credential in the place of each mask. */
function fillsMasks(masked: string, text: string): boolean {
  const [first = "", ...parts] = splitAtMasks(masked)
  if (parts.length === 0 || !text.startsWith(first)) return false
  let at = first.length
  return parts.every((part, index) => {
    const start = index < parts.length - 1 ? text.indexOf(part, at + 1) : text.length - part.length
    const fits = start > at && text.startsWith(part, start)
    const filling = text.slice(at, start)
    at = start + part.length
    return fits && couldBeCredential(filling)
  })
}

/**
 * Whether two texts are equal apart from what is masked in either. One side alone has a mask when
 * the code was given a masked value and put it in a text, where the original had the real one.
 */
export function isSameText(recorded: string, live: string): boolean {
  return recorded === live || fillsMasks(recorded, live) || fillsMasks(live, recorded)
}
