import { defineReplayRegistry } from "@bitfab/sdk"
import { answer } from "./agent"
import { bitfab } from "./tracing"

export default defineReplayRegistry({ support: { client: bitfab, fn: answer } })
