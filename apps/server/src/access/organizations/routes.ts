import type { organizationContract, Person } from "@bitfab/api/contract"
import { version } from "../../../package.json"
import type { Handlers } from "../../base/http/handlers"
import { createApiKey, listApiKeys, revokeApiKey } from "./api-keys"
import { addMember, listMembers, membersById } from "./members"

export const organizationRoutes: Handlers<typeof organizationContract> = {
  "GET /me": async (caller) => ({
    organization: await caller.db
      .selectFrom("organizations")
      .select(["id", "name"])
      .where("id", "=", caller.organizationId)
      .executeTakeFirstOrThrow(),
    member: (await membersById(caller)).get(caller.memberId) as Person,
    server: { version, judgeModels: caller.judge.models },
  }),
  "GET /organizationMembers": async (caller) => ({ members: await listMembers(caller) }),
  "POST /organizationMembers": async (caller, input) => ({
    member: await addMember(caller, input),
  }),
  "GET /apiKeys": async (caller) => ({ keys: await listApiKeys(caller) }),
  "POST /apiKeys": createApiKey,
  "DELETE /apiKeys/:keyId": async (caller, { keyId }) => ({
    key: await revokeApiKey(caller, keyId),
  }),
}
