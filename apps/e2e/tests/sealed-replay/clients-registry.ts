import { exec, execFileSync } from "node:child_process"
import { promisify } from "node:util"
import { Bitfab, defineReplayRegistry } from "@bitfab/sdk"
import axios from "axios"
import { Redis } from "ioredis"
import nodemailer from "nodemailer"
import { createClient } from "redis"

const { SHOP_URL, REDIS_URL, SMTP_URL, FILE } = process.env as Record<string, string>

const redis = await createClient({ url: REDIS_URL }).connect()
const ioredis = new Redis(REDIS_URL)
const mail = { from: "shop@example.test", to: "buyer@example.test", text: "Refunded" }

const WRITES = {
  axios: async () => await axios.post(SHOP_URL, {}, { proxy: false }),
  redis: async () => await redis.incr("node-redis"),
  ioredis: async () => await ioredis.incr("ioredis"),
  nodemailer: async () => await nodemailer.createTransport(SMTP_URL).sendMail(mail),
  exec: async () => await promisify(exec)(`touch ${FILE}`),
  execFileSync: async () => execFileSync("touch", [FILE]),
}

async function write(client: keyof typeof WRITES | "none", failure: "caught" | "ignored") {
  if (client === "none") return "done"
  const written = WRITES[client]()
  if (failure === "caught") await written.catch(() => {})
  else await new Promise((resolve) => setTimeout(resolve, 200))
  return "done"
}

export default defineReplayRegistry({
  write: { client: new Bitfab(), traceFunctionKey: "write", fn: write },
})
