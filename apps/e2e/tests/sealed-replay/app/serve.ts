// Answers the tickets in its argument, as the app does in production.
import { answer } from "./agent"
import { pool } from "./database"

// The app's queue does not keep the process alive, as a web server would.
const alive = setInterval(() => {}, 1000)
for (const ticket of JSON.parse(process.argv[2])) await (await answer(ticket)).text
clearInterval(alive)
await pool.end()
