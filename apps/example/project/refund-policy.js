const WINDOW_DAYS = 30
const DAY_MS = 86_400_000

export default function countFromOrder(order, askedAt) {
  if (order.finalSale) return { eligible: false, reason: "it was a final-sale item" }
  const days = Math.floor((askedAt - order.orderedAt) / DAY_MS)
  return days <= WINDOW_DAYS
    ? { eligible: true, reason: `it is within the ${WINDOW_DAYS}-day window` }
    : { eligible: false, reason: `${days} days have passed, and the window is ${WINDOW_DAYS}` }
}
