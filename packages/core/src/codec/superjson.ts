import { SuperJSON } from "superjson"

/** Our own instance, so that what the application registers with superjson plays no part. */
export const superjson = new SuperJSON()
