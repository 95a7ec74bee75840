import pg from "pg"
import { marked } from "./tracing"

export const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL })
await pool.query("select 1")

export const findShipment = marked("read", async function findShipment(orderId: string) {
  const { rows } = await pool.query("select status from shipments where order_id = $1", [orderId])
  return rows[0]?.status
})

export const saveChange = marked("write", async function saveChange(change) {
  const values = [change.id, change.orderId, change.what, change.at]
  await pool.query("insert into changes values ($1, $2, $3, $4)", values)
})
