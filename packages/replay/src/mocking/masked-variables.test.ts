import { MASK } from "@bitfab/core"
import { VARIABLE_MASK } from "@bitfab/core/integration"
import { expect, it } from "vitest"
import { matchesRecording as matches } from "../../test/matches"

it.each([["Other9Key4Xy7Qp2"], ["test"], [""], [undefined]])(
  "a variable's secret matches %j on a machine that has that instead",
  (live) => {
    expect(matches({ json: [VARIABLE_MASK] }, live)).toBe(true)
    expect(matches({ json: [{ crm: VARIABLE_MASK }] }, { crm: live })).toBe(true)
    expect(matches({ json: [[VARIABLE_MASK, 1]] }, [live, 1])).toBe(true)
    expect(matches({ json: [live] }, VARIABLE_MASK)).toBe(true)
  },
)

it("a variable's secret in a text matches a variable that is not set", () => {
  expect(matches({ json: [`login ${MASK} now`] }, `login ${undefined} now`)).toBe(true)
})

it("a variable's secret hides no change beside it", () => {
  expect(matches({ json: [[VARIABLE_MASK, 1]] }, ["test", 2])).toBe(false)
  expect(matches({ json: [[1, VARIABLE_MASK]] }, [1])).toBe(false)
  expect(matches({ json: [VARIABLE_MASK] }, { id: 1 })).toBe(false)
})
