// Node runs this before any other code, in each of the command's processes and threads. Only a
// thread that the app started has been given a link. The others, such as a loader's, load nothing.
const link = require("node:worker_threads").getEnvironmentData("bitfab.replay.thread")
for (const file of link?.modules ?? []) require(file)
