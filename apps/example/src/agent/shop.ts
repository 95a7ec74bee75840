import { appendFileSync, readFileSync } from "node:fs"

export interface Order {
  id: string
  email: string
  item: string
  totalCents: number
  status: "processing" | "shipped" | "delivered" | "lost"
  orderedAt: Date
  deliveredAt: Date | null
  finalSale: boolean
}

export interface RefundRequest {
  orderId: string
  amountCents: number
  requestedAt: Date
}

export interface Email {
  to: string
  subject: string
  body: string
}

/** How many calls have reached a shop with this ledger, from any process. */
export function countCalls(ledger: string): number {
  return readFileSync(ledger, { encoding: "utf8", flag: "a+" }).split("\n").length - 1
}

/**
 * Stands in for the order database, the payment provider and the mail server. It notes each call in
 * a file, which a replay does not guard, so a call that ran for real cannot go uncounted.
 */
export class Shop {
  constructor(
    private readonly orders: Order[],
    private readonly ledger: string,
  ) {}

  async lookupOrder({ orderId }: { orderId: string }): Promise<Order> {
    this.#note(`lookup ${orderId}`)
    const order = this.orders.find(({ id }) => id === orderId)
    if (!order) throw new Error(`There is no order ${orderId}.`)
    return order
  }

  async issueRefund({ orderId }: RefundRequest): Promise<{ refundId: string }> {
    this.#note(`refund ${orderId}`)
    return { refundId: `refund-${orderId}` }
  }

  async sendEmail({ to }: Email): Promise<{ queued: boolean }> {
    this.#note(`email ${to}`)
    return { queued: true }
  }

  #note(call: string): void {
    appendFileSync(this.ledger, `${call}\n`)
  }
}
