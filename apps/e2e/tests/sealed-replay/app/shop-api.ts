import { randomUUID } from "node:crypto"
import { http, marked } from "./tracing"

const SHOP_URL = process.env.SHOP_URL

const waiting: (() => void)[] = []
let isBusy = false

/** One request at a time. A request that waited is sent by the one before it. */
function limited<T>(work: () => Promise<T>) {
  return new Promise<T>((resolve, reject) => {
    const start = () => {
      isBusy = true
      work()
        .then(resolve, reject)
        .finally(() => {
          isBusy = false
          waiting.shift()?.()
        })
    }
    if (isBusy) waiting.push(start)
    else start()
  })
}

const get = (path: string) => limited(async () => (await http(SHOP_URL + path)).json())

export const getOrder = (orderId: string) => get(`/orders/${orderId}`)

const customers = new Map<string, Promise<{ name: string }>>()

export function getCustomer(customerId: string) {
  if (!customers.has(customerId)) customers.set(customerId, get(`/customers/${customerId}`))
  return customers.get(customerId)
}

export async function sendRefund(orderId: string, cents: number) {
  const idempotencyKey = randomUUID()
  const response = await http(`${SHOP_URL}/refunds`, {
    method: "POST",
    headers: { "content-type": "application/json", "idempotency-key": idempotencyKey },
    body: JSON.stringify({ orderId, cents, idempotencyKey, requestedAt: new Date() }),
  })
  return response.json()
}

const escalations: { orderId: string; resolve; reject }[] = []

setInterval(async () => {
  for (const { orderId, resolve, reject } of escalations.splice(0)) {
    const init = { method: "POST", body: JSON.stringify({ orderId }) }
    await fetch(`${process.env.HELPDESK_URL}/tickets`, init)
      .then((response) => response.json())
      .then(resolve, reject)
  }
}, 20).unref()

export const queueEscalation = marked("write", function queueEscalation(orderId: string) {
  return new Promise((resolve, reject) => escalations.push({ orderId, resolve, reject }))
})
