export { createOrganization } from "./access/organizations/organizations"
export { type RunningServer, type ServerOptions, startServer } from "./app/start-server"
export { limitHeapGrowth } from "./base/lib/limit-heap-growth"
